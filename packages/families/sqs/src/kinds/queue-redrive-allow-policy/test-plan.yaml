edit:
  redriveAllowPolicy: '{"redrivePermission":"denyAll"}'
fields:
  redriveAllowPolicy:
    values:
      - '{"redrivePermission":"allowAll"}'
      - '{"redrivePermission":"denyAll"}'
