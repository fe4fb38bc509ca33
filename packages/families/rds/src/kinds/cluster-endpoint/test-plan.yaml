edit:
  customEndpointType: ANY
  tags: {team: audit}
