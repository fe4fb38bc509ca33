# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    A call that the handler makes itself, to list, check, wait, cancel or reboot. Where Hawser makes the same
    call, the kind's config brings it into the policy.
  actions:
    Cluster:
      - ecs:ListClusters
    ClusterCapacityProviders:
      - ecs:DescribeCapacityProviders
      - ecs:ListClusters
    Service:
      - ecs:DescribeServiceDeployments
      - ecs:ListClusters
      - ecs:ListServiceDeployments
      - ecs:ListServices
      - ecs:StopServiceDeployment
- why: >-
    Hawser takes the tags from the resource's description.
  actions:
    CapacityProvider:
      - ecs:ListTagsForResource
    Cluster:
      - ecs:ListTagsForResource
    Service:
      - ecs:ListTagsForResource
    TaskDefinition:
      - ecs:ListTagsForResource
- why: >-
    A property of the CloudFormation type is a kind of its own here, with its own policy: AccountSettingDefault or
    ClusterCapacityProviders.
  actions:
    Cluster:
      - ecs:PutAccountSettingDefault
      - ecs:PutClusterCapacityProviders
- why: >-
    Hawser changes a cluster's settings with UpdateCluster, which AWS's service reference says needs only itself.
  actions:
    Cluster:
      - ecs:PutAccountSetting
      - ecs:UpdateClusterSettings
- why: >-
    Hawser does not call it, and AWS's service reference does not give it as a dependent action of any call that
    the kind makes.
  actions:
    TaskDefinition:
      - iam:GetRole
