setting:
  read: DescribeDBProxyTargetGroups
  input: {DBProxyName: "{{dbProxyName}}"}
  at: TargetGroups.0.ConnectionPoolConfig.MaxConnectionsPercent
  created: 80
  edited: 60
edit:
  connectionPoolConfig: {maxConnectionsPercent: 60, maxIdleConnectionsPercent: 10}
