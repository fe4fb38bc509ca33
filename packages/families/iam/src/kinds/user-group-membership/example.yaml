apiVersion: iam.aws.upbound.io/v1beta1
kind: User
metadata: {name: ann}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Group
metadata: {name: developers, annotations: {crossplane.io/external-name: developers}}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Group
metadata: {name: operators, annotations: {crossplane.io/external-name: operators}}
spec:
  forProvider: {}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: UserGroupMembership
metadata: {name: ann}
spec:
  forProvider:
    userRef: {name: ann}
    groups: [developers]
