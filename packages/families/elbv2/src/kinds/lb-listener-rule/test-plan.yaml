edit:
  priority: 200
  condition: [{pathPattern: {values: [/v2/*]}}]
  tags: {team: checkout}
fields:
  action.type:
    with: {action: [{type: redirect, redirect: &redirect {statusCode: HTTP_301, host: example.com}, fixedResponse: &response {contentType: text/plain, statusCode: "404"}}]}
    values: [redirect, fixed-response]
  action.targetGroupArn:
    refs: [web, canary]
    needs: &canary
      - apiVersion: elbv2.aws.upbound.io/v1beta2
        kind: LBTargetGroup
        metadata: {name: canary}
        spec: {forProvider: {region: us-east-1, name: canary, port: 8080, protocol: HTTP, vpcId: vpc-0123456789abcdef0}}
  action.forward:
    with: {action: [{type: forward, forward: {targetGroup: [{arnRef: {name: web}}], stickiness: {enabled: true, duration: 60}}}]}
  action.forward.targetGroup.arn: {refs: [web, canary], needs: *canary}
  action.fixedResponse: {with: {action: [&respond {type: fixed-response, fixedResponse: *response}]}}
  action.fixedResponse.contentType: {values: [text/plain, text/html]}
  action.fixedResponse.statusCode: {values: ["404", "503"]}
  action.redirect: {with: {action: [{type: redirect, redirect: *redirect}]}}
  action.redirect.path: {values: [/one, /two]}
  action.redirect.port: {values: ["8443", "9443"]}
  action.redirect.protocol: {values: [HTTPS, "#{protocol}"]}
  action.authenticateCognito: {with: {action: [{type: authenticate-cognito, authenticateCognito: {userPoolArn: "arn:aws:cognito-idp:us-east-1:123456789012:userpool/us-east-1_shop", userPoolClientId: shop, userPoolDomain: shop}}, *respond]}}
  action.authenticateOidc:
    with:
      action:
        - type: authenticate-oidc
          authenticateOidc:
            issuer: https://id.example.com
            authorizationEndpoint: https://id.example.com/authorize
            tokenEndpoint: https://id.example.com/token
            userInfoEndpoint: https://id.example.com/user
            clientId: shop
            clientSecretSecretRef: {namespace: default, name: oidc, key: password}
        - *respond
  action.jwtValidation: {with: {action: [{type: jwt-validation, jwtValidation: {issuer: "https://id.example.com", jwksEndpoint: "https://id.example.com/keys"}}, *respond]}}
  condition.hostHeader: {with: {condition: [{hostHeader: {}}]}}
  condition.httpHeader: {with: {condition: [{httpHeader: {httpHeaderName: X-Tenant, values: [one]}}]}}
  condition.httpHeader.regexValues: {with: {condition: [{httpHeader: {httpHeaderName: X-Tenant}}]}}
  condition.httpRequestMethod: {with: {condition: [{httpRequestMethod: {}}]}}
  condition.httpRequestMethod.values: {values: [[GET], [GET, POST]]}
  condition.pathPattern.regexValues: {with: {condition: [{pathPattern: {}}]}}
  condition.queryString: {with: {condition: [{queryString: [{value: one}]}]}}
  condition.sourceIp: {with: {condition: [{sourceIp: {}}]}}
  condition.sourceIp.values: {values: [[10.0.0.0/8], [192.0.2.0/24]]}
  transform.hostHeaderRewriteConfig: {with: {transform: [{type: host-header-rewrite}]}}
  transform.urlRewriteConfig: {with: {transform: [{type: url-rewrite}]}}
