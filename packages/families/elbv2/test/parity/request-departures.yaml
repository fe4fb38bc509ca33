# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

LB:
  - in: ["*/create"]
    what: [-ModifyLoadBalancerAttributes]
    reason: Terraform sets every attribute of a new load balancer. Hawser sets those that differ from what AWS gave it.
    source: the SDK on LoadBalancerAttribute, whose defaults are Terraform's
  - in: ["*Logs.*/create"]
    what: ['+ModifyLoadBalancerAttributes.Attributes.Value=""']
    reason: Logs without a prefix are sent with an empty one, as Terraform does in an update.
    source: the record of accessLogs.prefix/remove
  - what: [-ModifyCapacityReservation.ResetCapacityReservation=false]
    reason: The flag is left out unless it is true.
    source: the SDK on ModifyCapacityReservation, where it is optional
  - in: [minimumLoadBalancerCapacity.capacityUnits zero/create]
    what: [-ModifyCapacityReservation]
    reason: A new load balancer has no reservation to reset.
    source: the SDK on CreateLoadBalancer, which takes no capacity

LBListener:
  - what:
      - -ModifyListener.Certificates.CertificateArn
      - -ModifyListener.Port
      - -ModifyListener.Protocol
      - -ModifyListener.SslPolicy
    reason: Terraform repeats these in every edit. Hawser sends those that changed.
    source: the SDK on ModifyListener, which leaves alone what it is not given
  - in: [alpnPolicy/remove]
    what: [+ModifyListener.AlpnPolicy]
    reason: A removed policy becomes None. Terraform leaves the member out, and AWS then keeps the old one.
    source: the SDK on AlpnPolicy
  - in: [certificateArn/zero, certificateArn/remove, port/remove]
    what: [-ModifyListener]
    reason: Terraform sends an edit without the field, which changes nothing.
    source: the SDK on ModifyListener, which leaves alone what it is not given
  - in: ["*.sessionTimeout zero/create"]
    what: [-ModifyListener]
    <<: &unsetTimeout
      reason: A timeout of 0 is unset. Terraform takes AWS's default for a difference, and sends the same again.
      source: listener.go in Terraform's provider, which leaves out a 0
  - what: ['-*.FixedResponseConfig.MessageBody=""']
    <<: &noBody
      reason: A response without a body is sent without the member.
      source: the SDK on FixedResponseActionConfig, where it is optional
  - what:
      - -ModifyListener.*Config.OnUnauthenticatedRequest
      - -ModifyListener.*Config.Scope
      - -ModifyListener.*Config.SessionCookieName
      - -ModifyListener.*Config.SessionTimeout
      - -ModifyListener.MutualAuthentication.AdvertiseTrustStoreCaNames
    <<: &awsDefaults
      reason: Where the spec has no value, Terraform repeats the last one or its default. Hawser leaves it to AWS.
      source: the SDK on the two authenticate actions, whose defaults are Terraform's
  - in: [defaultAction.*/remove, defaultAction.authenticate*/zero, defaultAction.authenticate*/set, mutualAuthentication.*/remove]
    what: [+ModifyListener]
    <<: &sentWhole
      reason: An edited block is sent once, so a part that leaves it goes back to AWS's default. Terraform may keep it.
      source: the SDK on ModifyListener and ModifyRule, which replace a list whole
  - in: [defaultAction.authenticate*/zero, defaultAction.jwtValidation.*/zero]
    what: ['-ModifyListener.DefaultActions.Authenticate*=""', '-*.AdditionalClaims.Name=""', refused]
    <<: &emptyRequired
      reason: Empty text is unset, so AWS says that the member is missing. Terraform sends it, and it names nothing.
      source: the SDK on each action's config, where these are required
  - in: [defaultAction.fixedResponse.statusCode/remove]
    what: [refused]
    <<: &noStatus
      reason: AWS has no default for the status code. Terraform keeps the last one, and could not create without one.
      source: the SDK on FixedResponseActionConfig, where it is required
  - in: [defaultAction.redirect.port/zero]
    what: ['-*.RedirectConfig.Port=""', +*.RedirectConfig.Port]
    <<: &emptyPort
      reason: Empty text is unset, so the redirect keeps the request's port.
      source: the SDK on RedirectActionConfig, whose port is a number or the keyword

LBListenerRule:
  - in: ["*.sessionTimeout zero/create"]
    what: [-ModifyRule]
    <<: *unsetTimeout
  - what: ['-*.FixedResponseConfig.MessageBody=""']
    <<: *noBody
  - what:
      - -ModifyRule.*Config.OnUnauthenticatedRequest
      - -*Config.Scope
      - -*Config.SessionCookieName
      - -*Config.SessionTimeout
    <<: *awsDefaults
  - in: [action.*/remove]
    what: [+ModifyRule]
    <<: *sentWhole
  - in: [action.authenticate*/zero, action.jwtValidation.*/zero]
    what: ['-ModifyRule.Actions.Authenticate*=""', '-*.AdditionalClaims.Name=""', refused]
    <<: *emptyRequired
  - in: [action.fixedResponse.statusCode/remove]
    what: [refused]
    <<: *noStatus
  - in: [condition.*alues/zero, condition.*.values/remove]
    what: [+ModifyRule, refused]
    reason: A condition that has lost its last value is sent, for AWS to refuse. Terraform overlooks the edit.
    source: the record of these steps, which has no call
  - in: [action.redirect.port/zero]
    what: ['-*.RedirectConfig.Port=""', +*.RedirectConfig.Port]
    <<: *emptyPort

LBTargetGroup:
  - what: ['-CreateTargetGroup.ProtocolVersion=""']
    reason: An unset version is left out.
    source: the SDK on ProtocolVersion, which defaults to HTTP1
  - what: [-ModifyTargetGroup.HealthCheckTimeoutSeconds, -ModifyTargetGroup.Matcher.HttpCode]
    reason: Where the spec has no value, Terraform repeats the one that it read.
    source: the SDK on ModifyTargetGroup, where both are optional
  - in: [deregistrationDelay/zero, deregistrationDelay/set]
    what: [+ModifyTargetGroupAttributes]
    reason: Empty text is unset, so the delay goes back to 300 seconds. Terraform leaves it as it was.
    source: target_group.go in Terraform's provider, which has that default
  - in: [healthCheck.*/remove, healthCheck.*/zero, healthCheck.*/set]
    what: [+ModifyTargetGroup]
    reason: An edited block is sent once, though AWS keeps a part that has left it.
    source: the SDK on ModifyTargetGroup, where every setting is optional
