edit:
  setting: [{name: containerInsights, value: disabled}]
  tags: {team: payments}
