edit:
  sharedAccounts: ["321098765432"]
  tags: {keep: ten-years}
fields:
  optionGroupName:
    values: [one, two]
    needs:
      - {apiVersion: rds.aws.upbound.io/v1beta1, kind: OptionGroup, metadata: {name: one}, spec: {forProvider: {region: us-east-1, engineName: postgres, majorEngineVersion: "17"}}}
