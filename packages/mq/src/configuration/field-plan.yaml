authenticationStrategy: {values: [SIMPLE, LDAP]}
