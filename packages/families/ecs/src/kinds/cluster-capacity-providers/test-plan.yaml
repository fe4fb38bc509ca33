edit:
  defaultCapacityProviderStrategy: [{capacityProvider: FARGATE_SPOT, weight: 3}]
