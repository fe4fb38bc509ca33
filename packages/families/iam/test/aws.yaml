# The role can do nothing: its one policy denies.
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: Role
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "maxSessionDuration: 7200"
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": ["ecs-tasks.amazonaws.com"]}, "Action": ["sts:AssumeRole"]}]
      }
---
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: Policy
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": "*", "Resource": "*"}]}'
---
apiVersion: iam.aws.m.upbound.io/v1beta1
kind: RolePolicyAttachment
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    roleRef: { name: "${run}" }
    policyArnRef: { name: "${run}" }
