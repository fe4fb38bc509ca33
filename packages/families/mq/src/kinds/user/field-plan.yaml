autoGeneratePassword: { shownElsewhere: It fills a Secret; the mq behaviour tests use it. }
