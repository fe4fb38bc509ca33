# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: Hawser does not wait for a change to reach every name server.
  actions:
    Record: [route53:GetChange]
    Zone: [route53:GetChange]
- why: The kind is listed only under its own zone, whose id it has.
  actions:
    HostedZoneDNSSEC: [route53:ListHostedZones]
    Record: [route53:ListHostedZones]
    TrafficPolicyInstance: [route53:ListTrafficPolicyInstances]
- why: Query logging is a QueryLog here, and the API has no field for a tier.
  actions:
    Zone:
      - route53:CreateQueryLoggingConfig
      - route53:DeleteQueryLoggingConfig
      - route53:ListQueryLoggingConfigs
      - route53:UpdateHostedZoneTier
