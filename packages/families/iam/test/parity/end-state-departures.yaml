# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at:
      - iam/GroupPolicyAttachment.id
    reason: Terraform's id is the group and a timestamp. Hawser's is Terraform's import id, which names the attachment.
  - in: status
    at:
      - iam/UserLoginProfile.passwordLength
    hawser: [null]
    reason: Terraform repeats its default. AWS does not report it.
  - in: status
    at:
      - iam/VirtualMfaDevice.base32StringSeed
      - iam/VirtualMfaDevice.qrCodePng
    hawser: [null]
    reason: AWS gives it out once. Hawser keeps what upstream left in the status, which this suite then empties.
