# The broker needs the region's default VPC.
apiVersion: v1
kind: Secret
metadata:
  name: ${run}-broker
  namespace: default
stringData:
  password: ${password}
---
# Without it, MQ would make a configuration for the broker, and leave it behind.
apiVersion: mq.aws.m.upbound.io/v1beta1
kind: Configuration
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "description: After"
spec:
  forProvider:
    region: ${region}
    name: ${run}
    engineType: ActiveMQ
    engineVersion: "5.18"
    description: Before
    data: <broker xmlns="http://activemq.apache.org/schema/core" schedulerSupport="true"/>
---
apiVersion: mq.aws.m.upbound.io/v1beta1
kind: Broker
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/costs: an mq.t3.micro and its storage, by the hour
spec:
  forProvider:
    region: ${region}
    brokerName: ${run}
    engineType: ActiveMQ
    engineVersion: "5.18"
    autoMinorVersionUpgrade: true
    hostInstanceType: mq.t3.micro
    publiclyAccessible: false
    configuration: { idRef: { name: "${run}" } }
    user:
      - username: hawser
        passwordSecretRef: { name: "${run}-broker", key: password }
