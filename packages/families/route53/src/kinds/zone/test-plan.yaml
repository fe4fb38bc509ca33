edit:
  comment: Edited
  tags:
    team: platform
fields:
  name: { values: [example.com, example.org] }
  delegationSetId:
    refs: [first, second]
    needs:
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: DelegationSet, metadata: { name: first }, spec: { forProvider: {} } }
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: DelegationSet, metadata: { name: second }, spec: { forProvider: {} } }
  vpc: { example: private }
  vpc.vpcId: { values: [vpc-00000001, vpc-00000003] }
  vpc.vpcRegion: { values: [us-east-1, us-west-2] }
  forceDestroy:
    shownElsewhere: It shows only in the delete of a zone that has records, which test/zone.test.ts makes.
