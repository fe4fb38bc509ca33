uncounted: true
edit:
  value: enhanced
