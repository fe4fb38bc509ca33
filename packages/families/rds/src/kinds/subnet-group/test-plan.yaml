edit:
  subnetIds: [subnet-0a1b2c3d, subnet-2a3b4c5d]
