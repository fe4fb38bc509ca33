# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: Scheduled actions are a property of CloudFormation's type, and a kind of their own here.
  actions:
    Target:
      - application-autoscaling:DeleteScheduledAction
      - application-autoscaling:PutScheduledAction
