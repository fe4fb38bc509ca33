setting:
  read: ListAccountSettings
  input: {name: "{{name}}", effectiveSettings: true}
  at: settings.0.value
  created: enabled
  edited: enhanced
  deleted: disabled
edit:
  value: enhanced
