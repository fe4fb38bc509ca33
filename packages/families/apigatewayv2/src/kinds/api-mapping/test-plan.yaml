edit:
  apiMappingKey: store
