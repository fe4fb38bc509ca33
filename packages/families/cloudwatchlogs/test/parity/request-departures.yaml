# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Definition:
  - what: [+PutQueryDefinition.queryLanguage]
    reason: An edit replaces the whole query, so Hawser repeats the language that it has. Terraform has no such argument.
    source: the SDK on PutQueryDefinition
  - in: [queryString/zero, queryString/set]
    what: [-PutQueryDefinition]
    <<: &emptyText
      reason: Empty text is unset, so a required value stays as it is. Terraform sends it, though it cannot be valid.
      source: AWS's API reference, which gives the member a least length of 1

Destination:
  - in: [roleArn/zero, targetArn/zero]
    what: [-PutDestination]
    <<: *emptyText

DestinationPolicy:
  - in: [forceUpdate/zero, forceUpdate zero/create]
    what: [+PutDestinationPolicy.forceUpdate=false]
    <<: &off
      reason: Hawser sends a false that the spec has. Terraform leaves it out, which means the same.
      source: the SDK on the member, which is optional and acts only when true
  - in: [forceUpdate/remove]
    what: [-PutDestinationPolicy]
    reason: The flag only confirms one request, so removing it leaves nothing to send. Terraform sends the policy again.
    source: the SDK on forceUpdate, which no read returns

Group:
  - in: [deletionProtectionEnabled zero/create]
    what: [+CreateLogGroup.deletionProtectionEnabled=false]
    <<: *off

MetricFilter:
  - in: [applyOnTransformedLogs/zero, applyOnTransformedLogs zero/create]
    what: [+PutMetricFilter.applyOnTransformedLogs=false]
    <<: *off

SubscriptionFilter:
  - in: [applyOnTransformedLogs/zero, applyOnTransformedLogs zero/create]
    what: [+PutSubscriptionFilter.applyOnTransformedLogs=false]
    <<: *off
