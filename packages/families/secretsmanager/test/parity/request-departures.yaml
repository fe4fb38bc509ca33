# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Secret:
  - in: [kmsKeyId/*]
    what: [-UpdateSecret.Description]
    reason: Terraform sends the unchanged description again.
    source: the SDK on UpdateSecret, whose members are all optional
  - in: [kmsKeyId/zero, kmsKeyId/set, kmsKeyId/remove]
    what: ['+UpdateSecret.KmsKeyId=""', +UpdateSecret]
    reason: Hawser goes back to AWS's own key, and so has a key to set again. Terraform leaves the old key in place.
    source: the SDK on UpdateSecret.KmsKeyId
  - in: [replica.kmsKeyId/zero, replica.kmsKeyId/set]
    what: [-RemoveRegionsFromReplication, -ReplicateSecretToRegions]
    reason: A replica that names no key keeps the one it has. Terraform deletes the replica and makes it again.
    source: upstream's config for the secret, which takes that difference out of Terraform's

SecretPolicy:
  - in: [blockPublicPolicy/remove]
    what: [-PutResourcePolicy.BlockPublicPolicy=false]
    reason: Hawser leaves out the flag that the spec leaves out, as Terraform's create does.
    source: the record
  - in: [policy/zero, policy/set]
    what: [-PutResourcePolicy]
    reason: An empty policy counts as unset, so the old one stays and need not be put back.
    source: the SDK on PutResourcePolicy.ResourcePolicy, which is required

SecretRotation:
  - in: ["*/edit", "*/remove"]
    what: [-RotateSecret.RotateImmediately, +RotateSecret.RotateImmediately=false]
    reason: Only the create rotates. An update may be a retry or a repair.
    source: docs/compatibility.md, secretsmanager SecretRotation
  - in: [rotationLambdaArn/zero, rotationLambdaArn/remove]
    what: [-RotateSecret]
    reason: A call without a function keeps the old one. Hawser says that it stays, where Terraform rotates with it.
    source: the SDK on InvalidRequestException, by which a secret's function serves a call that names none

SecretVersion:
  - in: [secretStringWo/edit]
    what: [+PutSecretValue]
    reason: Hawser sees that the value has changed. Terraform keeps no trace of it, and waits for the counter.
    source: docs/compatibility.md, secretsmanager SecretVersion
  - in: [versionStages/set]
    what: [-UpdateSecretVersionStage.RemoveFromVersionId]
    reason: Hawser names a version to take a label from only when another version has that label.
    source: the SDK on UpdateSecretVersionStage.RemoveFromVersionId, which is needed only then
