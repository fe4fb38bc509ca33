# Every way in which Hawser's requests may differ from Terraform's, by kind. The notation is explained in
# packages/testkit/src/parity/README.md. "SDK" is the pinned client's doc comment.

Certificate:
  - in: ["*/create"]
    what: [-RequestCertificate.SubjectAlternativeNames]
    reason: Where the spec has no other names, Terraform sends the domain as one. ACM adds it by itself.
    source: the SDK on RequestCertificate, where the member is optional, and on CertificateDetail, whose list has the domain
  - in: [options.*/remove]
    what: [+UpdateCertificateOptions]
    reason: An edited block is sent once. It carries the value of Export that the certificate has, so nothing changes.
    source: the SDK on Export, which cannot change after the create
  - in: [privateKey/edit]
    what: [+ImportCertificate]
    reason: The same key comes from another Secret. Hawser keeps no hash of a key to know it by, so it imports once more.
    source: the SDK on ImportCertificate, which replaces the certificate under its ARN
