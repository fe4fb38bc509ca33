edit:
  credentialArn: arn:aws:secretsmanager:us-east-1:123456789012:secret:ecr-pullthroughcache/renewed-GhIjKl
fields:
  upstreamRegistryUrl: {values: [ghcr.io, registry.gitlab.com]}
  customRoleArn:
    with: {credentialArn: null, upstreamRegistryUrl: 111122223333.dkr.ecr.eu-west-1.amazonaws.com}
