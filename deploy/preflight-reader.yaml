# What `hawser preflight` reads. Bind reference-reader.yaml too. See docs/commands/preflight.md#permissions.
# For a family that is not named below, add the role that `hawser rbac <family> --preflight` prints.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hawser-preflight-reader
rules:
  - apiGroups: [pkg.crossplane.io]
    resources:
      - providers
      - providerrevisions
      - configurations
      - locks
      - imageconfigs
      - deploymentruntimeconfigs
      - controllerconfigs
    verbs: [get, list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list]
  - apiGroups: [""]
    resources: [serviceaccounts, configmaps]
    verbs: [get]
  # Passwords and connection secrets, for the comparison with AWS. With --skip aws, only those that set the
  # provider's variables.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  - apiGroups:
      - aws.upbound.io
      - aws.m.upbound.io
      - apigatewayv2.aws.upbound.io
      - apigatewayv2.aws.m.upbound.io
      - ecs.aws.upbound.io
      - ecs.aws.m.upbound.io
      - mq.aws.upbound.io
      - mq.aws.m.upbound.io
      - rds.aws.upbound.io
      - rds.aws.m.upbound.io
    resources: ["*"]
    verbs: [get, list]
