edit:
  hostInstanceType: mq.m5.large
fields:
  ldapServerMetadata: &ldap
    with:
      authenticationStrategy: LDAP
      ldapServerMetadata:
        hosts: [ldap.example.com]
        roleBase: ou=groups
        roleSearchMatching: (member={0})
        serviceAccountUsername: reader
        serviceAccountPasswordSecretRef: {namespace: default, name: reader, key: password}
        userBase: ou=people
        userSearchMatching: (uid={0})
  authenticationStrategy: {<<: *ldap, values: [LDAP, SIMPLE]}
  autoMinorVersionUpgrade: {with: {engineVersion: 5.17.6}}
  engineVersion: {values: [5.17.6, "5.18"]}
  configuration:
    with: {configuration: {idRef: {name: one}}}
    needs:
      - apiVersion: mq.aws.upbound.io/v1beta1
        kind: Configuration
        metadata: {name: one}
        spec: &configuration
          forProvider:
            region: us-east-1
            name: jobs
            engineType: ActiveMQ
            engineVersion: "5.18"
            data: <broker xmlns="http://activemq.apache.org/schema/core" schedulerSupport="true"/>
      - {apiVersion: mq.aws.upbound.io/v1beta1, kind: Configuration, metadata: {name: two}, spec: *configuration}
  configuration.id: {refs: [one, two]}
  configuration.revision: {values: [1, 2]}
  dataReplicationMode:
    values: [CRDR, NONE]
    with: {dataReplicationPrimaryBrokerArn: "arn:aws:mq:eu-west-1:123456789012:broker:primary:b-1"}
  subnetIds: {values: [[subnet-1], [subnet-2]]}
  autoGeneratePassword: { shownElsewhere: It fills a Secret; the mq behaviour tests use it. }
