setting:
  read: GetDNSSEC
  input: { HostedZoneId: "{{hostedZoneId}}" }
  at: Status.ServeSignature
  created: SIGNING
  edited: NOT_SIGNING
  deleted: NOT_SIGNING
edit:
  signingStatus: NOT_SIGNING
