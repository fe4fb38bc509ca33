# An account has one set of these in each region.
apiVersion: sns.aws.upbound.io/v1beta1
kind: SMSPreferences
metadata: {name: texts}
spec:
  forProvider:
    region: us-east-1
    defaultSenderId: Shop
    defaultSmsType: Transactional
