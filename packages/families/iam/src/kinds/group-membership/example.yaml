apiVersion: iam.aws.upbound.io/v1beta1
kind: Group
metadata: {name: developers}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: ann, annotations: {crossplane.io/external-name: ann}}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: bob, annotations: {crossplane.io/external-name: bob}}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: GroupMembership
metadata: {name: developers}
spec:
  forProvider:
    name: developers
    groupRef: {name: developers}
    users: [ann]
