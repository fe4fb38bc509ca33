edit:
  deregistrationDelay: "60"
  healthCheck: {path: /ready, interval: 20}
  tags: {team: checkout}
fields:
  healthCheck.enabled:
    with: &function {targetType: lambda, port: null, protocol: null, vpcId: null, deregistrationDelay: null, healthCheck: {timeout: 5}}
  healthCheck.healthyThreshold: {values: [2, 4]}
  healthCheck.unhealthyThreshold: {values: [2, 4]}
  healthCheck.matcher: {values: ["204", 200-299]}
  healthCheck.port: {values: ["8081", "8082"]}
  healthCheck.protocol: {values: [HTTPS, HTTP]}
  healthCheck.timeout: {values: [3, 4]}
  lambdaMultiValueHeadersEnabled: {with: *function}
  loadBalancingAlgorithmType: {values: [least_outstanding_requests, weighted_random]}
  loadBalancingAnomalyMitigation: {with: {loadBalancingAlgorithmType: weighted_random}, values: ["on", "off"]}
  loadBalancingCrossZoneEnabled: {values: ["true", "false"]}
  protocolVersion: {values: [HTTP2, GRPC]}
  slowStart: {values: [30, 60]}
  vpcId: {values: [vpc-00000001, vpc-00000002]}
  stickiness: {with: {stickiness: {type: app_cookie, cookieName: session}}}
  stickiness.type: {values: [app_cookie, lb_cookie]}
  connectionTermination: {with: &tcp {protocol: TCP}}
  preserveClientIp: {with: *tcp, values: ["true", "false"]}
  proxyProtocolV2: {with: *tcp}
  targetHealthState: {with: {protocol: TCP, targetHealthState: [{enableUnhealthyConnectionTermination: false}]}}
  targetFailover:
    with: {protocol: GENEVE, port: 6081, targetFailover: [{onDeregistration: rebalance, onUnhealthy: rebalance}]}
    awsRefusesChange: must be the same
  targetFailover.onDeregistration: {values: [rebalance, no_rebalance]}
  targetFailover.onUnhealthy: {values: [rebalance, no_rebalance]}
  targetGroupHealth.dnsFailover.minimumHealthyTargetsCount: {values: ["2", "3"]}
  targetGroupHealth.dnsFailover.minimumHealthyTargetsPercentage: {values: ["20", "30"]}
  targetGroupHealth.unhealthyStateRouting.minimumHealthyTargetsPercentage: {values: ["20", "30"]}
