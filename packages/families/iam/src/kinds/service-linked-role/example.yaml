apiVersion: iam.aws.upbound.io/v1beta1
kind: ServiceLinkedRole
metadata: {name: web-scaling}
spec:
  forProvider:
    awsServiceName: autoscaling.amazonaws.com
    customSuffix: web
    description: Scales the web servers
    tags: {team: shop}
