edit:
  parameter:
    - {name: log_statement, value: all}
fields:
  parameter.applyMethod:
    # AWS ignores a new method unless the value changes too.
    onlyValue: pending-reboot
