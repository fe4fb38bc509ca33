edit:
  caCertificatesBundleS3Key: partners-2.pem
  tags: {team: checkout}
