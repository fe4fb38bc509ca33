edit:
  instanceClass: db.t4g.small
  backupRetentionPeriod: 14
