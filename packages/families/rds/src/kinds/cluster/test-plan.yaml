edit:
  backupRetentionPeriod: 14
