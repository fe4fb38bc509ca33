edit:
  groups: [senders, auditors]
