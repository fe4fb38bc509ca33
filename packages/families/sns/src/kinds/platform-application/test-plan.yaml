edit:
  successFeedbackSampleRate: "50"
fields:
  platform: {values: [GCM, ADM]}
  eventDeliveryFailureTopicArn: &topic
    values: ["arn:aws:sns:us-east-1:123456789012:devices", "arn:aws:sns:us-east-1:123456789012:push-events"]
  eventEndpointCreatedTopicArn: *topic
  eventEndpointDeletedTopicArn: *topic
  eventEndpointUpdatedTopicArn: *topic
  failureFeedbackRoleArn: &role
    values: ["arn:aws:iam::123456789012:role/sns-logs", "arn:aws:iam::123456789012:role/sns-audit"]
  successFeedbackRoleArn: *role
  successFeedbackSampleRate: {values: ["20", "80"]}
