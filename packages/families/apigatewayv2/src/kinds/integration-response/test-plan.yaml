edit:
  integrationResponseKey: /4\d\d/
  responseTemplates: {refused: '{"ok": false}'}
