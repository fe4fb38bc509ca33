apiVersion: cloudwatch.aws.upbound.io/v1beta1
kind: Dashboard
metadata: {name: shop}
spec:
  forProvider:
    region: us-east-1
    dashboardBody: |
      {
        "widgets": [{"type": "metric", "properties": {"region": "us-east-1", "metrics": [["Shop", "Orders"]]}}]
      }
