edit:
  policyDocument: '{"Fields":["requestId","orderId"]}'
fields:
  policyDocument: {values: ['{"Fields":["shop"]}', '{"Fields":["till"]}']}
  scope: {onlyValue: ALL}
  selectionCriteria: {values: [LogGroupNamePrefix = "shop", LogGroupNamePrefix = "till"]}
