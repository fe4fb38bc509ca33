# Why the policy of a kind may lack an action that CloudFormation's handlers list for it.
- why: >-
    The kind has no field for it: a body in S3.
  actions:
    API:
      - s3:getObject
- why: >-
    No operation on this resource is a PUT, and it has no tags. Its update is a PATCH.
  actions:
    APIMapping:
      - apigateway:PUT
    Authorizer:
      - apigateway:PUT
    Deployment:
      - apigateway:PUT
    Integration:
      - apigateway:PUT
    IntegrationResponse:
      - apigateway:PUT
    Model:
      - apigateway:PUT
    Route:
      - apigateway:PUT
    RouteResponse:
      - apigateway:PUT
- why: >-
    Hawser never deletes a service-linked role, which the whole account shares.
  actions:
    VPCLink:
      - iam:DeleteServiceLinkedRole
      - iam:GetServiceLinkedRoleDeletionStatus
