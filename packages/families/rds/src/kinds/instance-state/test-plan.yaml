setting:
  read: DescribeDBInstances
  input: {DBInstanceIdentifier: "{{identifier}}"}
  at: DBInstances.0.DBInstanceStatus
  created: stopped
  edited: available
edit:
  state: available
