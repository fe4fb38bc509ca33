edit:
  idleClientTimeout: 600
