setting:
  read: GetResolverConfig
  input: { ResourceId: "{{resourceId}}" }
  at: ResolverConfig.AutodefinedReverse
  created: DISABLED
  edited: ENABLED
edit:
  autodefinedReverseFlag: ENABLE
fields:
  resourceId: { values: [vpc-00000001, vpc-00000002] }
