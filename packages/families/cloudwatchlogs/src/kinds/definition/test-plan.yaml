edit:
  queryString: filter level = "error" | limit 50
  logGroupNames: [orders, payments]
