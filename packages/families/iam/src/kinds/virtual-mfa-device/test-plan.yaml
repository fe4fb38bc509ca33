edit:
  tags: {team: release}
fields:
  path:
    values: [/people/, /staff/]
