edit:
  description: The second edition
  corsConfiguration: {allowOrigins: ["https://new.example.com"], maxAge: 60}
