edit:
  vpcSecurityGroupIds: [sg-0a1b2c3d, sg-1a2b3c4d]
