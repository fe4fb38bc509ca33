edit:
  name: members
  jwtConfiguration: {issuer: "https://id.example.com", audience: [shop, warehouse]}
