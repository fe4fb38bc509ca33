edit:
  ttl: 60
  records: [192.0.2.2, 192.0.2.3]
fields:
  name: { values: [www, "*.app"] }
  type:
    values: [TXT, CNAME]
    with: { records: [example.org] }
  setIdentifier:
    with: { setIdentifier: blue, weightedRoutingPolicy: { weight: 10 } }
  healthCheckId:
    refs: [first, second]
    needs:
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: HealthCheck, metadata: { name: first }, spec: { forProvider: { type: HTTP, fqdn: a.example.com } } }
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: HealthCheck, metadata: { name: second }, spec: { forProvider: { type: HTTP, fqdn: b.example.com } } }
  alias:
    with: { ttl: null, records: null, alias: { name: a.example.org, zoneId: Z00000001, evaluateTargetHealth: true } }
  alias.name: { values: [a.example.org, B.example.org.] }
  alias.zoneId: { values: [Z00000001, Z00000002] }
  cidrRoutingPolicy:
    with:
      setIdentifier: blue
      cidrRoutingPolicy: { collectionId: 00000000-0000-0000-0000-000000000001, locationName: office }
  cidrRoutingPolicy.collectionId:
    values: [00000000-0000-0000-0000-000000000001, 00000000-0000-0000-0000-000000000002]
  failoverRoutingPolicy:
    with: { setIdentifier: blue, failoverRoutingPolicy: { type: PRIMARY } }
  geolocationRoutingPolicy:
    with: { setIdentifier: blue, geolocationRoutingPolicy: {} }
  geolocationRoutingPolicy.continent: { values: [EU, AS] }
  geolocationRoutingPolicy.country: { values: [FR, DE] }
  geolocationRoutingPolicy.subdivision:
    values: [WA, OR]
    with: { geolocationRoutingPolicy: { country: US } }
  geoproximityRoutingPolicy:
    with: { setIdentifier: blue, geoproximityRoutingPolicy: {} }
  geoproximityRoutingPolicy.awsRegion: { values: [us-east-1, eu-west-1] }
  geoproximityRoutingPolicy.bias:
    with: { geoproximityRoutingPolicy: { awsRegion: us-east-1 } }
  geoproximityRoutingPolicy.coordinates.latitude: { values: ["48.85", "52.52"] }
  geoproximityRoutingPolicy.coordinates.longitude: { values: ["2.35", "13.40"] }
  geoproximityRoutingPolicy.localZoneGroup: { values: [us-east-1-bue-1, us-west-2-den-1] }
  latencyRoutingPolicy:
    with: { setIdentifier: blue, latencyRoutingPolicy: { region: us-east-1 } }
  multivalueAnswerRoutingPolicy:
    with: { setIdentifier: blue, multivalueAnswerRoutingPolicy: true }
    awsRefusesChange: exactly one routing policy
  weightedRoutingPolicy:
    with: { setIdentifier: blue, weightedRoutingPolicy: { weight: 10 } }
