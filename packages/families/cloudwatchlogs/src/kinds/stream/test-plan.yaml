fields:
  name: {values: [returns, refunds]}
