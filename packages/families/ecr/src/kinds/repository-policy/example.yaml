apiVersion: ecr.aws.upbound.io/v1beta2
kind: Repository
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
---
apiVersion: ecr.aws.upbound.io/v1beta1
kind: RepositoryPolicy
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    repositoryRef: {name: orders}
    policy: |
      {
        "Version": "2012-10-17",
        "Statement": [{
          "Sid": "Pull",
          "Effect": "Allow",
          "Principal": {"AWS": ["111122223333"]},
          "Action": ["ecr:BatchGetImage", "ecr:GetDownloadUrlForLayer"]
        }]
      }
