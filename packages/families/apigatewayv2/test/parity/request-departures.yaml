# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

API:
  - what: [+ReimportApi.FailOnWarnings=false]
    reason: The spec says off, and so does the request. Terraform leaves the member out, which AWS reads as off too.
    source: the SDK on each member, which acts only when true
  - in: [body/*, failOnWarnings */*]
    what: [-UpdateApi.Description, -UpdateApi.Name, -UpdateApi.Version]
    reason: After an import Terraform sends all three again. Hawser sends those that the document changed.
    source: docs/compatibility.md, apigatewayv2 API

DomainName:
  - in: [domainNameConfiguration.*/zero, domainNameConfiguration.*/set, domainNameConfiguration.*/remove]
    what: [+UpdateDomainName]
    reason: Terraform sees no change when a computed argument is emptied, removed or put back. Hawser sends the edit once.
    source: docs/guarantees.md, no field is silently ignored
  - in: [domainNameConfiguration.certificateArn/zero, mutualTlsAuthentication.truststoreVersion/*]
    what: [+UpdateDomainName.DomainNameConfigurations.CertificateArn, +UpdateDomainName.MutualTlsAuthentication.TruststoreUri]
    <<: &wholeBlock
      reason: Hawser sends the whole block with the values that AWS has, so that nothing in it can fall back to a default.
      source: the SDK, which has each member in the update and does not say that one left out is kept

Integration:
  - what: [+CreateIntegration.Description]
    reason: The description carries the create's token, and is restored before Ready.
    source: docs/guarantees.md, one object, one resource
  - in: [connectionId/edit]
    what: [+UpdateIntegration.ConnectionType]
    reason: The id goes with its type, at the value that AWS has.
    source: the SDK on ConnectionType, whose default is INTERNET
  - in: [contentHandlingStrategy/remove]
    what: [+UpdateIntegration.ContentHandlingStrategy=""]
    <<: &emptyEnum
      reason: Terraform sets the empty value too, but Go's SDK drops an empty enum, so the old strategy stays.
      source: the update functions of Terraform's integration and integration response; the record
  - in: [responseParameters.mappings/*]
    what: [+UpdateIntegration.ResponseParameters.made1.*]
    reason: Terraform sends an empty map for a status code whose mappings changed, which removes them. Hawser sends the mappings.
    source: the record, in which Terraform's update for this step carries no mapping
  - in: [responseParameters.statusCode/zero]
    what: [refused]
    <<: &unnamed
      reason: An item without the name that identifies it is refused before any call.
      source: the record, in which Terraform too reads empty text as unset in most arguments

IntegrationResponse:
  - in: [contentHandlingStrategy/remove]
    what: [+UpdateIntegrationResponse.ContentHandlingStrategy=""]
    <<: *emptyEnum

Route:
  - what: [-CreateRoute.ApiKeyRequired=false]
    reason: Terraform sends off, or nothing as an empty value, for what the spec leaves out. AWS does the same unasked.
    source: the SDK on each member, which is optional and acts only when true or filled
  - in: [requestParameter.required/*]
    what: [-DeleteRouteRequestParameter]
    reason: Terraform deletes a parameter to change it. The update alone replaces it, and leaves no moment without it.
    source: the record, in which Terraform's UpdateRoute carries the same parameter
  - in: [requestParameter.requestParameterKey/zero]
    what: [refused]
    <<: *unnamed

Stage:
  - what: ["-*Stage.RouteSettings.*.ThrottlingBurstLimit=0", "-*Stage.RouteSettings.*.ThrottlingRateLimit=0"]
    <<: &noZeroLimit
      reason: A limit of 0 refuses all traffic, so an unset or removed one is not sent as 0.
      source: docs/compatibility.md, apigatewayv2 Stage
  - in: [defaultRouteSettings.throttling*/remove, defaultRouteSettings.*/removeBlock]
    what: [-UpdateStage]
    <<: *noZeroLimit
  - what: [+CreateStage.*.LoggingLevel, +UpdateStage.RouteSettings.*.LoggingLevel]
    <<: &loggingOff
      reason: An unset level is sent as OFF. AWS merges settings, so a removed level would otherwise go on logging.
      source: the SDK on RouteSettings.LoggingLevel, and docs/compatibility.md on a field removed from the spec
  - in: [defaultRouteSettings.loggingLevel/remove]
    what: [+UpdateStage]
    <<: *loggingOff
  - in: [routeSettings.*/*]
    what: [-DeleteRouteSettings]
    reason: Terraform deletes a route's settings to change them. Hawser does so only to drop a limit, which no update can.
    source: the record, in which Terraform's UpdateStage carries the same settings
  - in: [routeSettings.*/create]
    what: [-UpdateStage]
    reason: Terraform's second apply sends again what its create sent, since AWS filled in or respelt a value.
    source: the record, in which the update repeats the create's members
  - in: [routeSettings.*/removeBlock, accessLogSettings.*/removeBlock]
    what: [-UpdateStage, +DeleteAccessLogSettings]
    reason: Terraform sends an empty block, which an update merges. Hawser uses the call that deletes the settings.
    source: the SDK on DeleteAccessLogSettings and DeleteRouteSettings
  - in: [example/edit]
    what: [+UpdateStage.StageVariables.backend]
    <<: *wholeBlock
