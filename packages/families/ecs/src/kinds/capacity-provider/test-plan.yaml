edit:
  autoScalingGroupProvider:
    managedScaling: {targetCapacity: 90}
