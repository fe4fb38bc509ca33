edit:
  description: One line of a conversation
  schema: '{"type": "object", "required": ["text", "room"]}'
