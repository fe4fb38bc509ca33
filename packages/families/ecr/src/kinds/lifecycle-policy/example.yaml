apiVersion: ecr.aws.upbound.io/v1beta2
kind: Repository
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
---
apiVersion: ecr.aws.upbound.io/v1beta1
kind: LifecyclePolicy
metadata: {name: orders}
spec:
  forProvider:
    region: us-east-1
    repositoryRef: {name: orders}
    policy: |
      {
        "rules": [
          {
            "rulePriority": 1,
            "selection": {"tagStatus": "untagged", "countType": "sinceImagePushed", "countUnit": "days", "countNumber": 7},
            "action": {"type": "expire"}
          },
          {
            "rulePriority": 2,
            "selection": {"tagStatus": "tagged", "tagPrefixList": ["dev", "pr"], "countType": "imageCountMoreThan", "countNumber": 50},
            "action": {"type": "expire"}
          }
        ]
      }
