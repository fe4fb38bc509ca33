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
---
apiVersion: appautoscaling.aws.upbound.io/v1beta2
kind: ScheduledAction
metadata: {name: mornings}
spec:
  forProvider:
    region: us-east-1
    serviceNamespaceRef: {name: orders-reads}
    resourceIdRef: {name: orders-reads}
    scalableDimensionRef: {name: orders-reads}
    name: mornings
    schedule: cron(0 7 * * ? *)
    scalableTargetAction: {minCapacity: "20"}
