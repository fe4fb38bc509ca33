setting:
  read: GetRegistryScanningConfiguration
  at: scanningConfiguration.rules.0.scanFrequency
  created: SCAN_ON_PUSH
  edited: CONTINUOUS_SCAN
  deleted: null
edit:
  rule:
    - scanFrequency: CONTINUOUS_SCAN
      repositoryFilter: [{filter: shop/*, filterType: WILDCARD}]
fields:
  rule.repositoryFilter.filterType: {onlyValue: WILDCARD}
