apiVersion: appautoscaling.aws.upbound.io/v1beta1
kind: Target
metadata: {name: orders-reads}
spec:
  forProvider:
    region: us-east-1
    serviceNamespace: dynamodb
    resourceId: table/orders
    scalableDimension: dynamodb:table:ReadCapacityUnits
    minCapacity: 5
    maxCapacity: 100
    tags: {team: shop}
