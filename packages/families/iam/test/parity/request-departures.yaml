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
