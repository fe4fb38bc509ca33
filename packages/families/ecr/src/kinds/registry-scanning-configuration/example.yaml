# An account has one in each region.
apiVersion: ecr.aws.upbound.io/v1beta1
kind: RegistryScanningConfiguration
metadata: {name: scanning}
spec:
  forProvider:
    region: us-east-1
    scanType: ENHANCED
    rule:
      - scanFrequency: SCAN_ON_PUSH
        repositoryFilter:
          - {filter: "*", filterType: WILDCARD}
