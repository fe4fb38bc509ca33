apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata: {name: orders}
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "ecs-tasks.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
    description: Runs the orders service
    maxSessionDuration: 7200
    tags: {team: shop}
