# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    Hawser takes the tags from the resource's description.
  actions:
    Configuration:
      - mq:ListTags
