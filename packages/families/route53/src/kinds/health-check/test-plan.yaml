edit:
  failureThreshold: 5
  resourcePath: /ready
fields:
  type: { values: [HTTP, HTTPS] }
  fqdn: { values: [www.example.com, api.example.com] }
  requestInterval: { values: [30, 10] }
  ipAddress: { values: [192.0.2.1, 192.0.2.2] }
  # AWS turns it on by itself for HTTPS, and leaves it as it is when the field is removed.
  enableSni: { values: [false, true], with: { type: HTTPS, port: 443 } }
  searchString: { with: { type: HTTP_STR_MATCH, searchString: healthy } }
  regions:
    values:
      - [us-east-1, us-west-1, eu-west-1]
      - [us-east-1, us-west-2, eu-west-1]
  childHealthThreshold:
    values: [1, 2]
    with: &calculated
      <<: &noEndpoint { fqdn: null, port: null, resourcePath: null, requestInterval: null, failureThreshold: null }
      type: CALCULATED
  childHealthchecks:
    with: *calculated
    refs: [first, second]
    needs:
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: HealthCheck, metadata: { name: first }, spec: { forProvider: { type: HTTP, fqdn: a.example.com } } }
      - { apiVersion: route53.aws.upbound.io/v1beta1, kind: HealthCheck, metadata: { name: second }, spec: { forProvider: { type: HTTP, fqdn: b.example.com } } }
  cloudwatchAlarmName:
    with: &alarm
      <<: *noEndpoint
      type: CLOUDWATCH_METRIC
      cloudwatchAlarmName: errors
      cloudwatchAlarmRegion: us-east-1
  cloudwatchAlarmRegion: { with: *alarm, values: [us-east-1, eu-west-1] }
  insufficientDataHealthStatus: { with: *alarm }
  triggers: { with: *alarm }
  routingControlArn:
    with: { <<: *noEndpoint, type: RECOVERY_CONTROL }
