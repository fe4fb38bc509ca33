edit:
  description: The login of the orders database
fields:
  recoveryWindowInDays: { values: [7, 0] }
  forceOverwriteReplicaSecret: { with: { replica: [{ region: eu-west-1 }] } }
  replica: { with: { replica: [{ region: eu-west-1 }] } }
  replica.region: { values: [eu-west-1, eu-central-1] }
