edit:
  parameter:
    - {name: long_query_time, value: "5"}
