capacityProviders: {values: [[FARGATE, FARGATE_SPOT], [FARGATE]]}
