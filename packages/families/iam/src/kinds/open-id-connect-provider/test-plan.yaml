edit:
  clientIdList: [deploy, sts.amazonaws.com]
  thumbprintList: [b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2]
fields:
  url: {values: [https://one.example.com, https://two.example.com]}
  thumbprintList: {values: [[c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3], [d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4]]}
