apiVersion: rds.aws.upbound.io/v1beta1
kind: OptionGroup
metadata: {name: audit}
spec:
  forProvider:
    region: us-east-1
    engineName: mysql
    majorEngineVersion: "8.0"
    optionGroupDescription: Records who connects
    option:
      - optionName: MARIADB_AUDIT_PLUGIN
        optionSettings:
          - {name: SERVER_AUDIT_EVENTS, value: CONNECT}
