edit:
  idleTimeout: 300
  securityGroups: [sg-0a1b2c3d4e5f60002]
  tags: {team: checkout}
fields:
  accessLogs: {with: {accessLogs: {bucket: logs, enabled: true}}}
  connectionLogs: {with: {connectionLogs: {bucket: logs, enabled: true}}}
  healthCheckLogs: {with: {healthCheckLogs: {bucket: logs, enabled: true}}}
  clientKeepAlive: {values: [600, 1200]}
  customerOwnedIpv4Pool: {values: [ipv4pool-coip-00000001, ipv4pool-coip-00000002]}
  desyncMitigationMode: {values: [strictest, monitor]}
  xffHeaderProcessingMode: {values: [preserve, remove]}
  minimumLoadBalancerCapacity.capacityUnits: {values: [100, 200]}
  loadBalancerType: {values: [application, network]}
  dnsRecordClientRoutingPolicy:
    with: &network {loadBalancerType: network, idleTimeout: null, dropInvalidHeaderFields: null}
    values: [availability_zone_affinity, partial_availability_zone_affinity]
  enableCrossZoneLoadBalancing: {with: *network}
  enforceSecurityGroupInboundRulesOnPrivateLinkTraffic: {with: *network, values: ["off", "on"]}
  enablePrefixForIpv6SourceNat: {with: {<<: *network, ipAddressType: dualstack}, values: ["on", "off"]}
  secondaryIpsAutoAssignedPerSubnet: {with: *network, values: [1, 2]}
  subnetMapping: {with: {<<: *network, subnets: null, subnetMapping: [{subnetId: subnet-00000001}]}}
  subnetMapping.allocationId: {values: [eipalloc-00000001, eipalloc-00000002]}
  subnetMapping.ipv6Address: {values: ["2001:db8::1", "2001:db8::2"]}
  subnetMapping.privateIpv4Address: {values: [10.0.1.10, 10.0.1.11]}
