# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

AccountPasswordPolicy:
  - what: ["+UpdateAccountPasswordPolicy.*=false"]
    reason: Terraform's client leaves out a flag that is off. IAM takes a missing flag as off.
    source: the SDK on each member
  - in: [minimumPasswordLength/zero, minimumPasswordLength zero/create]
    what: [+UpdateAccountPasswordPolicy.MinimumPasswordLength]
    reason: For a length of 0 Hawser sends 6, and Terraform sends none, which IAM takes as 6.
    source: the SDK on MinimumPasswordLength
Policy:
  - what: ["+CreatePolicyVersion.SetAsDefault=false"]
    reason: Terraform's client leaves out a flag that is off.
    source: the record, in which SetDefaultPolicyVersion follows
Role:
  - in: [inlinePolicy.policy/edit]
    what: [-DeleteRolePolicy]
    reason: Terraform deletes an edited inline policy before it puts it back, so the role lacks it for a moment. The put alone replaces it.
    source: the record of RolePolicy, whose edit is only the put
  - in: [inlinePolicy.name/remove, inlinePolicy.policy/remove]
    what: [refused]
    reason: For an entry that lacks its name or its document, Terraform deletes the policy and puts none. Hawser refuses the edit.
    source: the record
Group:
  - in: [path/zero, path/set]
    what: ['-UpdateGroup.NewPath=""', +UpdateGroup.NewPath, +UpdateGroup]
    reason: Terraform sends an empty path, which IAM refuses. To Hawser it is unset, and so the default.
    source: the SDK on NewPath, which must begin and end with a slash
ServerCertificate:
  - in: [path/zero]
    what: ['-UpdateServerCertificate.NewPath=""', +UpdateServerCertificate.NewPath]
    reason: Terraform sends an empty path, which IAM refuses. To Hawser it is unset, and so the default.
    source: the SDK on NewPath, which must begin and end with a slash
User:
  - in: [path/zero, path/set]
    what: ['-UpdateUser.NewPath=""', +UpdateUser.NewPath, +UpdateUser]
    reason: Terraform sends an empty path, which IAM refuses. To Hawser it is unset, and so the default.
    source: the SDK on NewPath, which must begin and end with a slash
  - in: [forceDestroy first/delete]
    what: [-DeleteLoginProfile]
    reason: Hawser asks whether the user has a password first. Terraform deletes it unasked, and passes over the error.
    source: test/behaviour/users.slow.ts, in which a user has one
UserSSHKey:
  - in: ["*/create"]
    what: [-UpdateSSHPublicKey]
    reason: Terraform sets a new key's status even to Active, which it has already.
    source: the records of AccessKey and SigningCertificate, in which Terraform sends only Inactive
  - in: [encoding second/edit]
    what: [+UpdateSSHPublicKey]
    reason: Terraform wants to replace a key that AWS shows in the other encoding, and so makes no edit. Hawser compares the keys themselves.
    source: the record
