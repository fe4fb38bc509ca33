edit:
  hostInstanceType: mq.m5.large
