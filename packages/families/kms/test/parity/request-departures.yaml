# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md.

ExternalKey:
  - in: [enabled unset*/create]
    what: [-DisableKey]
    reason: With `enabled` unset, Terraform disables a key after importing its material. Hawser leaves it enabled, as KMS does.
    source: the record, and docs/compatibility.md
  - in: [keyMaterialBase64/edit]
    what: [+ImportKeyMaterial]
    reason: Terraform replaces the key. Hawser replaces nothing, so it offers the material, and KMS refuses any but the key's own.
    source: the SDK on IncorrectKeyMaterialException
ReplicaExternalKey:
  - in: [keyMaterialBase64/edit]
    what: [+ImportKeyMaterial]
    reason: Terraform replaces the key. Hawser replaces nothing, so it offers the material, and KMS refuses any but the key's own.
    source: the SDK on IncorrectKeyMaterialException
Grant:
  - what: ["-CreateGrant.Constraints.EncryptionContext*={}"]
    reason: Terraform sends the constraint that is not used as an empty map.
    source: the SDK on GrantConstraints, whose members are both optional
