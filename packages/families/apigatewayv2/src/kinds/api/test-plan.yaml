edit:
  description: The second edition
  corsConfiguration: {allowOrigins: ["https://new.example.com"], maxAge: 60}
fields:
  body:
    values:
      - &document '{"openapi": "3.0.1", "info": {"title": "shop", "version": "1"}, "paths": {}}'
      - '{"openapi": "3.0.1", "info": {"title": "shop", "version": "2"}, "paths": {}}'
  failOnWarnings: {with: {body: *document}}
  target: {values: ["https://one.example.com", "https://two.example.com"]}
  credentialsArn: {with: {target: "https://one.example.com"}}
  routeKey: {values: [GET /one, GET /two], with: {target: "https://one.example.com"}}
  routeSelectionExpression:
    values: [$request.body.action, $request.body.verb]
    with: {protocolType: WEBSOCKET, corsConfiguration: null, routeSelectionExpression: $request.body.action}
