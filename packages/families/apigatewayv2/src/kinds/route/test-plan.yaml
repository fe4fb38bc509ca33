edit:
  routeKey: GET /v2/orders
  operationName: ListOrdersV2
