edit:
  integrationUri: https://orders-v2.example.com
  requestParameters: {"append:header.x-tier": gold}
