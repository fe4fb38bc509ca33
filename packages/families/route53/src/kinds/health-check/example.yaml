apiVersion: route53.aws.upbound.io/v1beta1
kind: HealthCheck
metadata:
  name: web
spec:
  forProvider:
    type: HTTP
    fqdn: www.example.com
    port: 80
    resourcePath: /health
    requestInterval: 30
    failureThreshold: 3
    tags:
      team: web
