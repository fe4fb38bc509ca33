apiVersion: ecr.aws.upbound.io/v1beta1
kind: RepositoryCreationTemplate
metadata: {name: docker-hub}
spec:
  forProvider:
    region: us-east-1
    prefix: docker-hub
    description: Cached images
    appliedFor: [PULL_THROUGH_CACHE]
    lifecyclePolicy: |
      {
        "rules": [{
          "rulePriority": 1,
          "selection": {"tagStatus": "tagged", "tagPatternList": ["*-rc*", "nightly*"], "countType": "imageCountMoreThan", "countNumber": 20},
          "action": {"type": "expire"}
        }]
      }
