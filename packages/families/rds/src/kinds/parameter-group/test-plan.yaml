edit:
  parameter:
    - {name: long_query_time, value: "5"}
fields:
  parameter.applyMethod:
    # AWS ignores a new method unless the value changes too.
    onlyValue: pending-reboot
