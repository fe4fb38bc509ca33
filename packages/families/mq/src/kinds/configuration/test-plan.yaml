edit:
  description: Keep idle queues
  data: <broker xmlns="http://activemq.apache.org/schema/core" schedulerSupport="true"/>
fields:
  authenticationStrategy: {values: [SIMPLE, LDAP]}
