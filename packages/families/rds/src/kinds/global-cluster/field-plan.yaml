engineVersion: {values: ["16.4", "17.5"]}
sourceDbClusterIdentifier: {example: from-cluster}
forceDestroy: {example: from-cluster, edit: {}}
