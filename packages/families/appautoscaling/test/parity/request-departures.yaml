# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Target:
  - in: ["*/edit", "*/zero", "*/set", "*/remove"]
    what: [-RegisterScalableTarget.RoleARN, -RegisterScalableTarget.SuspendedState.*=false]
    <<: &unchanged
      reason: Terraform repeats every setting in an update. Hawser leaves out those that it does not change.
      source: the SDK on RegisterScalableTarget, which keeps what an update leaves out
  - in: [roleArn/edit, suspendedState.*/zero, suspendedState.*/set, suspendedState.*/remove]
    what: [-RegisterScalableTarget.MinCapacity, -RegisterScalableTarget.MaxCapacity]
    <<: *unchanged

Policy:
  - in: ["*/removeBlock"]
    what: [-PutScalingPolicy]
    reason: A policy cannot be without the configuration of its type, so Hawser warns. Terraform sends a Put that has none.
    source: the SDK on the three configurations, each of which its type requires
  - in: ["*.mode/remove", "*.schedulingBufferTime/remove"]
    what: [+PutScalingPolicy]
    reason: The configuration is sent as the spec now has it, so the value returns to AWS's default. Terraform keeps the last one.
    source: the SDK on Mode and SchedulingBufferTime, which gives their defaults
  - in: ["*.metricName/zero", "*.metricName/remove", "*.namespace/zero", "*.namespace/remove", "*.dimensions.*/zero"]
    what: ['-PutScalingPolicy.*=""']
    <<: &emptyText
      reason: Empty text is unset. Terraform sends it, though it names no metric, schedule or zone.
      source: CloudWatch's and this service's API references, which give each a least length of 1
  - in: ["*.dimensions.*/zero"]
    what: [refused]
    <<: *emptyText

ScheduledAction:
  - in: [schedule/zero]
    what: [-PutScheduledAction]
    <<: *emptyText
  - in: [timezone/zero, timezone/set]
    what: ['-PutScheduledAction.Timezone=""', +PutScheduledAction.Timezone, +PutScheduledAction]
    <<: *emptyText
