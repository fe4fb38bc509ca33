# An upgrade cannot be undone, and protection would block the delete that follows.
edit:
  tags: {tier: critical}
fields:
  engineVersion: {values: ["16.4", "17.5"]}
  sourceDbClusterIdentifier: {example: from-cluster}
  forceDestroy: {example: from-cluster, edit: {}}
