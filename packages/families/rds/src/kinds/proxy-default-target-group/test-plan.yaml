uncounted: true
edit:
  connectionPoolConfig: {maxConnectionsPercent: 60, maxIdleConnectionsPercent: 10}
