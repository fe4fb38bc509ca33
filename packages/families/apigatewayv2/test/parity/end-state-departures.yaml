# Where `npm run test:parity -- --part end-state` lets Hawser differ from Terraform. The notation is explained in
# packages/testkit/src/parity/README.md.
departures:
  - in: status
    at: [apigatewayv2/Stage.lastDeploymentStatusMessage]
    terraform: [null]
    reason: Terraform has no such attribute. It tells an operator how a deployment is going.

  - in: adoption
    at: [apigatewayv2/Stage.warning]
    hawser: ["the stage serves nothing, as AWS reports: Deployment attempt failed: the API has no routes."]
    reason: The stage that the APIMapping example needs has no routes, which Terraform does not remark on.
