setting:
  read: GetTopicAttributes
  input: {TopicArn: "{{arn}}"}
  at: Attributes.Policy
  created: /cloudwatch.amazonaws.com/
  edited: /events.amazonaws.com/
  deleted: /__default_policy_ID/
edit:
  policy: &events '{"Statement":[{"Effect":"Allow","Principal":{"Service":["events.amazonaws.com"]},"Action":["sns:Publish"],"Resource":"*"}]}'
fields:
  policy:
    values:
      - '{"Statement":[{"Effect":"Allow","Principal":{"AWS":["210987654321"]},"Action":["sns:Subscribe"],"Resource":"*"}]}'
      - *events
