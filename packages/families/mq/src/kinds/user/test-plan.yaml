edit:
  groups: [senders, auditors]
fields:
  autoGeneratePassword: { shownElsewhere: It fills a Secret; the mq behaviour tests use it. }
