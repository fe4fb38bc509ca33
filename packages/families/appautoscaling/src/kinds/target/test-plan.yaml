edit:
  maxCapacity: 200
  tags: {team: checkout}
fields:
  resourceId: {values: [table/returns, table/refunds]}
  minCapacity: {values: [2, 3]}
  maxCapacity: {with: {minCapacity: 0}}
  # The one service here that still takes a role of the user's.
  roleArn:
    with:
      serviceNamespace: elasticmapreduce
      resourceId: instancegroup/j-1K48XXXXXXHCB/ig-3SUXXXXXXQ9ZM
      scalableDimension: elasticmapreduce:instancegroup:InstanceCount
