apiVersion: ecs.aws.upbound.io/v1beta2
kind: CapacityProvider
metadata: {name: workers}
spec:
  forProvider:
    region: us-east-1
    autoScalingGroupProvider:
      autoScalingGroupArn: arn:aws:autoscaling:us-east-1:123456789012:autoScalingGroup:5f0c1a52-7d1e-4b6a-9c3e-2a8b4d6f0e11:autoScalingGroupName/workers
      managedScaling: {status: ENABLED, targetCapacity: 80}
    tags: {team: platform}
