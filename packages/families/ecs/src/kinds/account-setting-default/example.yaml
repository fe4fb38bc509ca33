# Applies to the whole account in this region. Deleting the object sets it to `disabled`, whatever it was before.
apiVersion: ecs.aws.upbound.io/v1beta1
kind: AccountSettingDefault
metadata: {name: insights}
spec:
  forProvider:
    region: us-east-1
    name: containerInsights
    value: enabled
