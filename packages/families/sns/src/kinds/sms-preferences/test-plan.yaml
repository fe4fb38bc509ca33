setting:
  read: GetSMSAttributes
  at: attributes.DefaultSenderID
  created: Shop
  edited: Store
  deleted: null
edit:
  defaultSenderId: Store
fields:
  defaultSenderId: {values: [Orders, Alerts]}
  defaultSmsType: {values: [Promotional, Transactional]}
  deliveryStatusIamRoleArn:
    values: ["arn:aws:iam::123456789012:role/sns-logs", "arn:aws:iam::123456789012:role/sns-audit"]
  deliveryStatusSuccessSamplingRate: {values: ["20", "80"]}
  monthlySpendLimit: {values: [5, 20]}
  usageReportS3Bucket: {values: [sms-usage, sms-reports]}
