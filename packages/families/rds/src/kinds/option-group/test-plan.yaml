edit:
  option:
    - optionName: MARIADB_AUDIT_PLUGIN
      optionSettings:
        - {name: SERVER_AUDIT_EVENTS, value: "CONNECT,QUERY_DDL"}
