# Other providers' objects: one of each kind that a reference can lead to, and some that none can.
apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata: {name: main}
spec: {forProvider: {region: eu-west-1, cidrBlock: 10.0.0.0/16}}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  name: private-a
  labels: {tier: private}
  annotations: {crossplane.io/external-name: subnet-0aaaaaaaaaaaaaaaa}
spec: {managementPolicies: [Observe], forProvider: {region: eu-west-1}}
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: {name: private-b, labels: {tier: private}}
spec: {forProvider: {region: eu-west-1, vpcIdRef: {name: main}}}
---
apiVersion: ec2.aws.upbound.io/v1alpha7
kind: SecurityGroup
metadata: {name: store, finalizers: [finalizer.managedresource.crossplane.io]}
spec: {forProvider: {region: eu-west-1, notAFieldOfOurs: true}}
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: store}
spec: {forProvider: {path: /service/}}
---
apiVersion: kms.aws.upbound.io/v1beta1
kind: Key
metadata: {name: store}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: secretsmanager.aws.upbound.io/v1beta1
kind: Secret
metadata: {name: store}
spec: {forProvider: {region: eu-west-1, name: store/app}}
---
apiVersion: sns.aws.upbound.io/v1beta1
kind: Topic
metadata: {name: on-call}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: s3.aws.upbound.io/v1beta2
kind: Bucket
metadata: {name: backups}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: autoscaling.aws.upbound.io/v1beta3
kind: AutoscalingGroup
metadata: {name: workers}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: elbv2.aws.upbound.io/v1beta2
kind: LBTargetGroup
metadata: {name: web}
spec: {forProvider: {region: eu-west-1, name: web}}
---
apiVersion: acm.aws.m.upbound.io/v1beta1
kind: Certificate
metadata: {name: shop, namespace: shop}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: lambda.aws.m.upbound.io/v1beta1
kind: Function
metadata: {name: orders, namespace: shop}
spec: {forProvider: {region: eu-west-1}}
---
apiVersion: athena.aws.upbound.io/v1beta2
kind: Workgroup
metadata: {name: reports}
spec: {forProvider: {region: eu-west-1}}
