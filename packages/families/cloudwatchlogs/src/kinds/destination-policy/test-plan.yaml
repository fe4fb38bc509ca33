setting:
  read: DescribeDestinations
  at: destinations.0.accessPolicy
  created: /111122223333/
  edited: /444455556666/
edit:
  accessPolicy: &other '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"444455556666"},"Action":"logs:PutSubscriptionFilter","Resource":"*"}]}'
fields:
  accessPolicy:
    values:
      - '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"777788889999"},"Action":"logs:PutSubscriptionFilter","Resource":"*"}]}'
      - *other
