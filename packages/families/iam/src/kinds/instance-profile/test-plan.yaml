edit:
  tags: {team: platform}
fields:
  path: {values: [/shop/, /billing/]}
  role:
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata: {name: batch}, spec: {forProvider: {assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]}'}}}
    refs: [web, batch]
