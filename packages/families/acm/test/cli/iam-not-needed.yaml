# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: CloudFormation can write the validation records itself. Here they are objects of their own.
  actions:
    Certificate:
      - route53:ChangeResourceRecordSets
