edit:
  description: Runs orders and refunds
  maxSessionDuration: 10800
fields:
  assumeRolePolicy:
    values:
      - '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}'
      - '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]}'
  inlinePolicy: {example: with-policies}
  inlinePolicy.policy:
    values:
      - '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::orders/*"}]}'
      - '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::orders/*"}]}'
  managedPolicyArns:
    needs: &policies
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Policy, metadata: {name: one}, spec: {forProvider: {policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::orders/*"}]}'}}}
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Policy, metadata: {name: two}, spec: {forProvider: {policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::orders/*"}]}'}}}
    refs: [one, two]
  maxSessionDuration: {values: [7200, 10800]}
  path: {values: [/shop/, /billing/]}
  permissionsBoundary: {needs: *policies, values: ["{{Policy/one arn}}", "{{Policy/two arn}}"]}
  forceDetachPolicies:
    shownElsewhere: It only matters when others have added policies, as in test/behaviour/roles.slow.ts
