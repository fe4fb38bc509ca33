fields:
  targetId: {values: [10.0.1.10, 10.0.1.11]}
  availabilityZone: {values: [all, us-east-1a]}
  quicServerId:
    with: {targetGroupArnRef: {name: quic}}
    values: ["0x0000000000000001", "0x0000000000000002"]
    needs:
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LBTargetGroup
        metadata: {name: quic}
        spec: {forProvider: {region: us-east-1, name: quic, port: 443, protocol: QUIC, targetType: ip, vpcId: vpc-0123456789abcdef0}}
