edit:
  description: Scales the web servers and their workers
fields:
  awsServiceName: {values: [autoscaling.amazonaws.com, lexv2.amazonaws.com]}
