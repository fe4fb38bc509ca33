# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at: [elbv2/LB.enablePrefixForIpv6SourceNat]
    terraform: [null]
    reason: Upstream has the field, and the pinned Terraform provider lacks it.
  - in: status
    at:
      - elbv2/LBListener.defaultAction.forward.stickiness.enabled
      - elbv2/LBListener.defaultAction.forward.targetGroup.arn
      - elbv2/LBListener.defaultAction.forward.targetGroup.weight
      - elbv2/LBListenerRule.action.forward.stickiness.enabled
      - elbv2/LBListenerRule.action.forward.targetGroup.arn
      - elbv2/LBListenerRule.action.forward.targetGroup.weight
    terraform: [null]
    reason: Hawser reports a forward in both forms, as AWS does. Terraform reports the form that it was given.
  - in: status
    at: [elbv2/LBTrustStore.arnSuffix]
    terraform: [null]
    reason: Terraform has the field, and never fills it.
  - in: aws
    at: [elbv2/Listener.DefaultActions.FixedResponseConfig.MessageBody]
    terraform: [""]
    hawser: [null]
    reason: Either way the response has no body.
