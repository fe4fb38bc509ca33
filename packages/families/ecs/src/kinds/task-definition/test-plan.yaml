edit:
  memory: "1024"
