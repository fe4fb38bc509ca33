# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

CompositeAlarm:
  - what: [-PutCompositeAlarm.Tags]
    <<: &tagsOnUpdate
      reason: AWS ignores the tags of a put on an alarm that exists. Both sides change tags with the tag calls.
      source: the SDK on Tags
  - in: [actionsEnabled/zero]
    what: [+PutCompositeAlarm]
    reason: The put changes it in place. Terraform would replace the alarm, which upstream refuses to do.
    source: CloudFormation's schema of AWS::CloudWatch::CompositeAlarm, in which only the name is create-only

MetricAlarm:
  - what: [-PutMetricAlarm.Tags]
    <<: *tagsOnUpdate
  - in: [each form in turn/edit5]
    what: [+PutMetricAlarm.ActionsEnabled=false]
    reason: Terraform never sends it for a PromQL alarm, whose actions then stay on against the spec.
    source: the SDK on EvaluationCriteria, which does not list it among the members that it excludes
  - what: [+PutMetricAlarm.EvaluationCriteria.PromQLCriteria.*Period=0]
    reason: A period of 0 means at once, so Hawser sends it. Terraform leaves the period to AWS.
    source: Terraform's schema, which takes 0 for both

MetricStream:
  - in: [firehoseArn/zero, firehoseArn/set, roleArn/zero, roleArn/set]
    what: [-PutMetricStream]
    reason: Empty text is unset, so a required value stays as it is. Terraform sends it, though it cannot be valid.
    source: the SDK on the members, each of which is a required ARN
