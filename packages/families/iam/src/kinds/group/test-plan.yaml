edit:
  path: /staff/
