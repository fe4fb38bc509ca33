edit:
  deletionProtection: true
