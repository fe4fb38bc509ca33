# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Broker:
  - what:
      - -CreateBroker.LdapServerMetadata.*SearchSubtree=false
      - -CreateBroker.Logs.General=false
      - "-CreateBroker.Users.Groups=[]"
      - -CreateBroker.Users.ReplicationUser=false
    reason: Terraform sends off, or nothing as an empty value, for what the spec leaves out. AWS does the same unasked.
    source: the SDK on each member, which is optional and acts only when true or filled
  - what: ["+CreateUser.Groups=[]"]
    reason: A user with no groups is sent with an empty list, as Terraform's CreateBroker and UpdateUser send one.
    source: the record
  - in: [configuration.id/create, configuration.revision zero/create, configuration.revision/zero, configuration.revision/set, configuration.revision/remove]
    what: ["+*Broker.Configuration.Revision", +UpdateBroker, -UpdateBroker, -RebootBroker]
    reason: Without a revision, or with 0, Hawser names the latest one at the create and at an edit. Terraform sends the id alone.
    source: docs/compatibility.md, mq Broker
  - in: [configuration.id/zero, configuration.id/set]
    what: [+UpdateBroker]
    reason: Terraform sees no change when a computed argument is emptied, removed or put back. Hawser sends the edit once.
    source: docs/guarantees.md, no field is silently ignored
  - in: ["*logs.*/*", configuration.*/*, engineVersion/*]
    what:
      - -UpdateBroker.Configuration.Id
      - -UpdateBroker.Configuration.Revision
      - -UpdateBroker.EngineVersion
      - -UpdateBroker.Logs.Audit=false
      - -UpdateBroker.Logs.General=false
    <<: &unchanged
      reason: Terraform repeats settings that have not changed. Hawser sends those that have.
      source: the SDK, in which each of these members is optional in the update
  - in: [user.consoleAccess/*, user.groups/*]
    what: [-UpdateUser.Password]
    <<: *unchanged
  - in: [authenticationStrategy/edit, ldapServerMetadata.*/*, user.replicationUser/*, logs.audit/*]
    what: [+UpdateBroker, +UpdateUser, +RebootBroker]
    reason: Terraform stores these edits and sends nothing. AWS takes them, and applies them at a reboot.
    source: the SDK on UpdateBrokerRequest and UpdateUserRequest; resourceBrokerUpdate in Terraform's mq/broker.go
  - in: [ldapServerMetadata.*/zero, ldapServerMetadata.hosts/remove, "*maintenanceWindowStartTime.time*/zero"]
    what: [refused, '-UpdateBroker.MaintenanceWindowStartTime.*=""']
    reason: Empty text is unset, and is not sent. Where AWS requires the member, its refusal is reported.
    source: the record, in which Terraform too reads empty text as unset in most arguments
  - in: [user.*/removeBlock]
    what: [-DeleteUser, -RebootBroker]
    reason: Without `user` the broker's users are left to User objects, and none is deleted.
    source: docs/compatibility.md, mq Broker

Configuration:
  - in: [description/zero, description/remove]
    what: [+UpdateConfiguration.Description=""]
    reason: The new revision says that it has no description. Terraform leaves the member out.
    source: the SDK, in which the description belongs to each revision
