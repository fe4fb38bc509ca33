edit:
  name: private-backends
