# The name of a FIFO topic must end in .fifo.
apiVersion: sns.aws.upbound.io/v1beta1
kind: Topic
metadata:
  name: payments
  annotations: {crossplane.io/external-name: payments.fifo}
spec:
  forProvider:
    region: us-east-1
    displayName: Payments
    fifoTopic: true
    contentBasedDeduplication: true
