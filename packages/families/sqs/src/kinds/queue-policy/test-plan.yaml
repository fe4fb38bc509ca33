edit:
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":["sqs:GetQueueUrl"],"Resource":"*"}]}'
fields:
  policy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":["sqs:SendMessage"],"Resource":"*"}]}'
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"123456789012"},"Action":["sqs:GetQueueUrl"],"Resource":"*"}]}'
