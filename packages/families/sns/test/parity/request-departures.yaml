# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md.

PlatformApplication:
  - in: [applePlatform*/*]
    what: ['-SetPlatformApplicationAttributes.Attributes.ApplePlatform*ID=""']
    reason: Terraform sends an empty value for the Apple id that the spec leaves out. Hawser sends those that are set.
    source: the record
  - in: [platformPrincipal/remove]
    what: [-SetPlatformApplicationAttributes]
    reason: A secret that leaves the spec stays in AWS. Terraform sends the unchanged credential, and clears nothing either.
    source: the record

SMSPreferences:
  - in: ["*/edit", "*/zero", "*/set", "*/remove"]
    what: [-SetSMSAttributes.attributes.DefaultSMSType, -SetSMSAttributes.attributes.DefaultSenderID]
    reason: Terraform repeats the unchanged preferences. The call leaves alone what it is not sent.
    source: Terraform's delete, which has to name each preference to clear it
  - in: ["*/zero", "*/remove"]
    what: ['+SetSMSAttributes.attributes.*=""']
    reason: Hawser clears a removed preference as Terraform's delete does. Terraform's update leaves it in force.
    source: docs/guarantees.md, no field is silently ignored
  - in: [monthlySpendLimit/zero, monthlySpendLimit zero/create]
    what: [+SetSMSAttributes.attributes.MonthlySpendLimit]
    reason: A limit of 0 is sent. Terraform takes it as unset, which leaves the account free to spend.
    source: docs/guarantees.md, no field is silently ignored
  - in: [example/delete]
    what: ['-SetSMSAttributes.attributes.*=""']
    reason: Hawser resets only the preferences in the spec. Terraform also clears those that somebody else has set.
    source: the record

Topic:
  - in: [policy/set]
    what: [-SetTopicAttributes]
    reason: The policy stayed when the field was emptied, so AWS already has the one that is put back.
    source: the record
