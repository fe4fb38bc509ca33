apiVersion: v1
kind: Secret
metadata: {name: jobs-passwords, namespace: default}
stringData: {admin: example-only-admin, password: example-only-password}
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
  initProvider:
    user:
      - username: admin
        passwordSecretRef: {namespace: default, name: jobs-passwords, key: admin}
---
# The user can sign in, and turns Ready, after the broker's next reboot: in its maintenance window, or after
#   kubectl annotate broker.mq.aws.upbound.io jobs hawser.dev/reboot="$(date)" --overwrite
apiVersion: mq.aws.upbound.io/v1alpha1
kind: User
metadata: {name: mailer}
spec:
  forProvider:
    region: us-east-1
    brokerIdRef: {name: jobs}
    username: mailer
    groups: [senders]
    passwordSecretRef: {namespace: default, name: jobs-passwords, key: password}
  writeConnectionSecretToRef: {namespace: default, name: mailer-connection}
