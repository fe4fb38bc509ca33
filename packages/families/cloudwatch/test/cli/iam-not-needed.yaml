# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: CloudFormation's type has tags, and this kind has none.
  actions:
    Dashboard: [cloudwatch:ListTagsForResource, cloudwatch:TagResource, cloudwatch:UntagResource]
