apiVersion: v1
kind: Secret
metadata: {name: jobs-admin, namespace: default}
stringData: {password: example-only-password}
---
apiVersion: mq.aws.upbound.io/v1beta2
kind: Broker
metadata: {name: jobs}
spec:
  forProvider:
    region: us-east-1
    brokerName: jobs
    engineType: ActiveMQ
    engineVersion: "5.18"
    autoMinorVersionUpgrade: true
    hostInstanceType: mq.t3.micro
    applyImmediately: true
    user:
      - username: admin
        consoleAccess: true
        passwordSecretRef: {namespace: default, name: jobs-admin, key: password}
  writeConnectionSecretToRef: {namespace: default, name: jobs-connection}
