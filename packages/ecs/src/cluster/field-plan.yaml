setting.name: {onlyValue: containerInsights}
