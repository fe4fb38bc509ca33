fields:
  vpcId: { values: [vpc-00000002, vpc-00000003] }
  vpcRegion: { values: [eu-west-1, us-west-2] }
