edit:
  parameter:
    - {name: log_statement, value: all}
