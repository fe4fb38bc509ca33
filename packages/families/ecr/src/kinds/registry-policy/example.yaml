# An account has one in each region.
apiVersion: ecr.aws.upbound.io/v1beta1
kind: RegistryPolicy
metadata: {name: replication}
spec:
  forProvider:
    region: us-east-1
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Sid": "FromBuildAccount",
          "Effect": "Allow",
          "Principal": {"AWS": ["111122223333"]},
          "Action": ["ecr:CreateRepository", "ecr:ReplicateImage"],
          "Resource": "*"
        }]
      }
