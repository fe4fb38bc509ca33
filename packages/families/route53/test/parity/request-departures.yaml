# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

HealthCheck:
  - in: [childHealthchecks/zero, childHealthchecks/remove, resourcePath/zero, resourcePath/remove]
    what:
      - "-UpdateHealthCheck.ChildHealthChecks=[]"
      - '-UpdateHealthCheck.ResourcePath=""'
      - +UpdateHealthCheck.ResetElements
    reason: Hawser clears these in the way that the call has for it. Terraform sends an empty value.
    source: &reset the SDK on ResetElements, which names both, and the regions
  - in: [regions/remove]
    what: [+UpdateHealthCheck]
    reason: Regions that leave the spec go back to AWS's own set. Terraform keeps the last that it sent.
    source: *reset
  - in: [insufficientDataHealthStatus/remove]
    what: [-UpdateHealthCheck]
    reason: Terraform's update holds only the id, and changes nothing. Hawser says that the value stays.
    source: the SDK on ResetElements, which does not name it
  - in: [triggers/zero, triggers/set]
    what: [+UpdateHealthCheck]
    reason: Any edit of the triggers renews the check's copy of its alarm. Terraform skips one to or from no triggers.
    source: the record of triggers/edit, where Terraform sends the same call

Record:
  - what: [-ChangeResourceRecordSets.ChangeBatch.Comment]
    reason: &comment Terraform names itself in a comment on the change, which is no part of the resource.
    source: the SDK on Comment, which is optional
  - in: [cidrRoutingPolicy.*/zero, geoproximityRoutingPolicy.coordinates.*/zero]
    what: ['-ChangeResourceRecordSets.ChangeBatch.Changes.ResourceRecordSet.*=""', refused]
    reason: Empty text is unset, so AWS says that the member is missing. Terraform sends it, and it names nothing.
    source: the SDK on CidrRoutingConfig and Coordinates, whose members are required
  - in: [type/edit]
    what: [+ChangeResourceRecordSets]
    reason: One change deletes the record and makes its successor. The pinned Terraform provider replaces it in two.
    source: record.go in a later Terraform provider, where a new type is such an update

ZoneAssociation:
  - what: [-AssociateVPCWithHostedZone.Comment, -DisassociateVPCFromHostedZone.Comment]
    reason: *comment
    source: the SDK on Comment, which is optional
