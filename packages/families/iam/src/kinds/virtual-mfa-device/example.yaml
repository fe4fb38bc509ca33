# Whoever can read this object can read the device's seed, which is in its status.
apiVersion: iam.aws.upbound.io/v1beta1
kind: VirtualMfaDevice
metadata: {name: ann-phone}
spec:
  forProvider:
    virtualMfaDeviceName: ann-phone
    tags: {team: platform}
