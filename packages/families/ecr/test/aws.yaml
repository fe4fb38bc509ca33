apiVersion: ecr.aws.m.upbound.io/v1beta1
kind: Repository
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "imageTagMutability: IMMUTABLE"
spec:
  forProvider:
    region: ${region}
---
apiVersion: ecr.aws.m.upbound.io/v1beta1
kind: LifecyclePolicy
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
    repositoryRef: { name: "${run}" }
    policy: |
      {
        "rules": [
          {
            "rulePriority": 1,
            "selection": {"tagStatus": "tagged", "tagPrefixList": ["pr", "dev"], "countType": "imageCountMoreThan", "countNumber": 5},
            "action": {"type": "expire"}
          }
        ]
      }
