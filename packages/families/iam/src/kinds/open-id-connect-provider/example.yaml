apiVersion: iam.aws.upbound.io/v1beta1
kind: OpenIDConnectProvider
metadata: {name: ci}
spec:
  forProvider:
    url: https://ci.example.com/oidc
    clientIdList: [sts.amazonaws.com]
    thumbprintList: [a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1]
    tags: {team: platform}
