apiVersion: ecr.aws.upbound.io/v1beta1
kind: PullThroughCacheRule
metadata: {name: docker-hub}
spec:
  forProvider:
    region: us-east-1
    ecrRepositoryPrefix: docker-hub
    upstreamRegistryUrl: registry-1.docker.io
    credentialArn: arn:aws:secretsmanager:us-east-1:123456789012:secret:ecr-pullthroughcache/docker-hub-AbCdEf
