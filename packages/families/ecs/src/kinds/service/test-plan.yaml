edit:
  desiredCount: 3
  deploymentCircuitBreaker: {rollback: true}
