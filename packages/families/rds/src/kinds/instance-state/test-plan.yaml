uncounted: true
edit:
  state: available
