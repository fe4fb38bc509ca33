edit:
  description: The spring release, approved
