# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at:
      - kms/Ciphertext.ciphertextBlob
    hawser: [null]
    reason: AWS gives it out once. Hawser keeps what upstream left in the status, which this suite then empties.
  - in: adoption
    at:
      - kms/Ciphertext.warning
    reason: It follows from the emptied status.
  - in: status
    at:
      - kms/ExternalKey.keySpec
    terraform: [null]
    reason: Terraform leaves it empty in its state. Hawser reports AWS's.
