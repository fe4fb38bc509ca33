edit:
  setting: [{name: containerInsights, value: disabled}]
  tags: {team: payments}
fields:
  setting.name: {onlyValue: containerInsights}
