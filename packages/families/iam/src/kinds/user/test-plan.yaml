edit:
  path: /robots/
  tags: {team: release}
fields:
  permissionsBoundary:
    values: [arn:aws:iam::aws:policy/PowerUserAccess, arn:aws:iam::aws:policy/ReadOnlyAccess]
  forceDestroy:
    shownElsewhere: It matters only for a user that has policies or credentials. test/behaviour/users.slow.ts deletes one.
