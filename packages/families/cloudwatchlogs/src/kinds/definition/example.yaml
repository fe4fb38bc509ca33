apiVersion: cloudwatchlogs.aws.upbound.io/v1beta1
kind: Definition
metadata: {name: recent-errors}
spec:
  forProvider:
    region: us-east-1
    name: shop/recent-errors
    logGroupNames: [orders]
    queryString: |
      filter level = "error" | sort @timestamp desc | limit 20
