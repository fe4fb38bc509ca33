# Objects as the community provider's users write them. The test makes their resources as that provider would.
apiVersion: v1
kind: Secret
metadata: {name: passwords, namespace: default}
stringData: {password: example-only-password}
---
apiVersion: database.aws.crossplane.io/v1beta1
kind: RDSInstance
metadata: {name: ledger}
spec:
  deletionPolicy: Orphan
  forProvider:
    region: us-east-1
    dbInstanceClass: db.t3.micro
    engine: postgres
    allocatedStorage: 20
    masterUsername: keeper
    masterPasswordSecretRef: {namespace: default, name: passwords, key: password}
    multiAZ: false
    preferredBackupWindow: 03:00-04:00
    enableIAMDatabaseAuthentication: true
    skipFinalSnapshotBeforeDeletion: true
    tags:
      - {key: audited, value: "no"}
      - {key: crossplane-kind, value: rdsinstance.database.aws.crossplane.io}
---
apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBCluster
metadata:
  name: orders
  annotations: {crossplane.io/external-name: orders-prod}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-postgresql
    masterUsername: keeper
    masterUserPasswordSecretRef: {namespace: default, name: passwords, key: password}
---
apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBInstance
metadata: {name: orders-1}
spec:
  forProvider:
    region: us-east-1
    engine: aurora-postgresql
    dbInstanceClass: db.r6g.large
    dbClusterIdentifierRef: {name: orders}
---
apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBParameterGroup
metadata: {name: tuned}
spec:
  forProvider:
    region: us-east-1
    description: Tuned
    dbParameterGroupFamily: postgres16
    parameters: [{parameterName: work_mem, parameterValue: "8192", applyMethod: immediate}]
---
apiVersion: ecs.aws.crossplane.io/v1alpha1
kind: Cluster
metadata:
  name: shop
  annotations: {crossplane.io/external-name: $CLUSTER_ARN}
spec:
  forProvider:
    region: us-east-1
    clusterName: shop-prod
    capacityProviders: [FARGATE]
    settings: [{name: containerInsights, value: enabled}]
---
apiVersion: ecs.aws.crossplane.io/v1alpha1
kind: TaskDefinition
metadata:
  name: web
  annotations: {crossplane.io/external-name: $FIRST_REVISION_ARN}
spec:
  forProvider:
    region: us-east-1
    family: web
    containerDefinitions:
      - name: web
        image: registry.example.com/web:1
        memory: 128
        resourceRequirements: [{type_: GPU, value: "1"}]
    volumes: [{name: cache, host: {sourcePath: /cache}}]
---
apiVersion: ecs.aws.crossplane.io/v1alpha1
kind: Service
metadata: {name: web}
spec:
  forProvider:
    region: us-east-1
    clusterRef: {name: shop}
    taskDefinitionRef: {name: web}
    desiredCount: 0
    deploymentConfiguration: {maximumPercent: 150, minimumHealthyPercent: 50}
    placementStrategy: [{type_: binpack, field: memory}]
---
apiVersion: mq.aws.crossplane.io/v1alpha1
kind: Broker
metadata:
  name: jobs
  annotations: {crossplane.io/external-name: $BROKER_ID}
spec:
  forProvider:
    region: us-east-1
    engineType: ActiveMQ
    engineVersion: "5.18"
    autoMinorVersionUpgrade: true
    hostInstanceType: mq.m5.large
    logs: {audit: true}
    users: [{username: keeper, passwordSecretRef: {namespace: default, name: passwords, key: password}}]
---
apiVersion: apigatewayv2.aws.crossplane.io/v1alpha1
kind: API
metadata:
  name: shop
  annotations: {crossplane.io/external-name: $API_ID}
spec:
  forProvider: {region: us-east-1, name: shop, protocolType: HTTP}
---
apiVersion: apigatewayv2.aws.crossplane.io/v1alpha1
kind: Integration
metadata:
  name: orders
  annotations: {crossplane.io/external-name: $INTEGRATION_ID}
spec:
  forProvider:
    region: us-east-1
    apiIdRef: {name: shop}
    integrationType: HTTP_PROXY
    integrationMethod: GET
    integrationURI: https://example.com/orders
    timeoutInMillis: 5000
    responseParameters:
      "500":
        overwriteStatusCodeEntry: "503"
        headerEntry: [{operation: append, name: retry-after, value: "5"}]
---
apiVersion: rds.aws.jet.crossplane.io/v1alpha2
kind: Instance
metadata:
  name: reports
  annotations: {crossplane.io/external-name: reports-prod, terrajet.crossplane.io/provider-meta: "{}"}
spec:
  forProvider:
    region: us-east-1
    instanceClass: db.t3.micro
    engine: postgres
    name: reports
    username: keeper
    allocatedStorage: 20
    passwordSecretRef: {namespace: default, name: passwords, key: password}
