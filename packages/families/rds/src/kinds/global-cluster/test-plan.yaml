# An upgrade cannot be undone, and protection would block the delete that follows.
edit:
  tags: {tier: critical}
