edit:
  minimumPasswordLength: 16
  requireSymbols: false
fields:
  minimumPasswordLength: {values: [12, 16]}
  maxPasswordAge: {values: [90, 180]}
  passwordReusePrevention: {values: [5, 10]}
