# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: aws
    at:
      - sns/Topic.ApplicationSuccessFeedbackSampleRate
      - sns/Topic.FirehoseSuccessFeedbackSampleRate
      - sns/Topic.HTTPSuccessFeedbackSampleRate
      - sns/Topic.LambdaSuccessFeedbackSampleRate
      - sns/Topic.SQSSuccessFeedbackSampleRate
    terraform: ["0"]
    hawser: [null]
    reason: A rate has no effect without its role, so Hawser sends the 0 only with that.
  - in: status
    at:
      - sns/TopicPolicy.policy.Statement.Action
      - sns/TopicPolicy.policy.Statement.Principal.Service
    reason: Terraform repeats the spec's spelling of a policy. Hawser reports AWS's.
