apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: web}
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
---
apiVersion: iam.aws.upbound.io/v1beta1
kind: InstanceProfile
metadata: {name: web}
spec:
  forProvider:
    roleRef: {name: web}
    tags: {team: shop}
