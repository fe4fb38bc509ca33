fields:
  certificateArn: {values: ["arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000002", "arn:aws:acm:us-east-1:123456789012:certificate/00000000-0000-0000-0000-000000000003"]}
