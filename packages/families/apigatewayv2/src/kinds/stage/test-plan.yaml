edit:
  description: What every customer uses
  stageVariables: {tier: gold}
  defaultRouteSettings: {throttlingRateLimit: 80}
