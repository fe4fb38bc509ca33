edit:
  port: 8443
  sslPolicy: ELBSecurityPolicy-TLS13-1-3-2021-06
  tags: {team: checkout}
fields:
  defaultAction.type:
    with: {defaultAction: [{type: redirect, redirect: &redirect {statusCode: HTTP_301, host: example.com}, fixedResponse: &response {contentType: text/plain, statusCode: "404"}}]}
    values: [redirect, fixed-response]
  defaultAction.targetGroupArn:
    refs: [web, canary]
    needs: &canary
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LBTargetGroup
        metadata: {name: canary}
        spec: {forProvider: {region: us-east-1, name: canary, port: 8080, protocol: HTTP, vpcId: vpc-0123456789abcdef0}}
  defaultAction.forward:
    with: {defaultAction: [{type: forward, forward: {targetGroup: [{arnRef: {name: web}}], stickiness: {enabled: true, duration: 60}}}]}
  defaultAction.forward.targetGroup.arn: {refs: [web, canary], needs: *canary}
  defaultAction.fixedResponse: {with: {defaultAction: [&respond {type: fixed-response, fixedResponse: *response}]}}
  defaultAction.fixedResponse.contentType: {values: [text/plain, text/html]}
  defaultAction.fixedResponse.statusCode: {values: ["404", "503"]}
  defaultAction.redirect: {with: {defaultAction: [{type: redirect, redirect: *redirect}]}}
  defaultAction.redirect.path: {values: [/one, /two]}
  defaultAction.redirect.port: {values: ["8443", "9443"]}
  defaultAction.redirect.protocol: {values: [HTTPS, "#{protocol}"]}
  defaultAction.authenticateCognito: {with: {defaultAction: [{type: authenticate-cognito, authenticateCognito: {userPoolArn: "arn:aws:cognito-idp:us-east-1:123456789012:userpool/us-east-1_shop", userPoolClientId: shop, userPoolDomain: shop}}, *respond]}}
  defaultAction.authenticateOidc:
    with:
      defaultAction:
        - type: authenticate-oidc
          authenticateOidc:
            issuer: https://id.example.com
            authorizationEndpoint: https://id.example.com/authorize
            tokenEndpoint: https://id.example.com/token
            userInfoEndpoint: https://id.example.com/user
            clientId: shop
            clientSecretSecretRef: {namespace: default, name: oidc, key: password}
        - *respond
  defaultAction.jwtValidation: {with: {defaultAction: [{type: jwt-validation, jwtValidation: {issuer: "https://id.example.com", jwksEndpoint: "https://id.example.com/keys"}}, *respond]}}
  certificateArn: {values: ["arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000001", "arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000002"]}
  loadBalancerArn:
    refs: [shop, other]
    needs:
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LB
        metadata: {name: other}
        spec: {forProvider: {region: us-east-1, name: other, subnets: [subnet-00000001, subnet-00000002]}}
  alpnPolicy:
    with: &tls {loadBalancerArnRef: {name: edge}, protocol: TLS, mutualAuthentication: null, defaultAction: [{type: forward, targetGroupArnRef: {name: tcp}}]}
    values: [HTTP2Preferred, HTTP2Only]
    needs: &network
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LB
        metadata: {name: edge}
        spec: {forProvider: {region: us-east-1, name: edge, loadBalancerType: network, subnets: [subnet-00000001]}}
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LBTargetGroup
        metadata: {name: tcp}
        spec: {forProvider: {region: us-east-1, name: tcp, port: 8080, protocol: TCP, vpcId: vpc-0123456789abcdef0}}
  tcpIdleTimeoutSeconds:
    with: &tcp {<<: *tls, protocol: TCP, certificateArn: null, sslPolicy: null}
    values: [600, 1200]
    needs: *network
  protocol: {with: *tcp, values: [TCP, TCP_UDP], needs: *network}
  routingHttpResponseServerEnabled: {values: [false, true]}
  mutualAuthentication:
    with: {mutualAuthentication: {mode: verify, trustStoreArn: "{{LBTrustStore/partners arn}}"}}
    needs:
      - apiVersion: elbv2.aws.upbound.io/v1beta1
        kind: LBTrustStore
        metadata: {name: partners}
        spec: {forProvider: {region: us-east-1, name: partners, caCertificatesBundleS3Bucket: certificates, caCertificatesBundleS3Key: a.pem}}
      - apiVersion: elbv2.aws.upbound.io/v1beta1
        kind: LBTrustStore
        metadata: {name: staff}
        spec: {forProvider: {region: us-east-1, name: staff, caCertificatesBundleS3Bucket: certificates, caCertificatesBundleS3Key: b.pem}}
  mutualAuthentication.mode: {with: {mutualAuthentication: {trustStoreArn: null}}, values: [passthrough, "off"]}
  mutualAuthentication.trustStoreArn: {values: ["{{LBTrustStore/partners arn}}", "{{LBTrustStore/staff arn}}"]}
