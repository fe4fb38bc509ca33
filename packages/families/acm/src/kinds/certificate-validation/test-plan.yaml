uncounted: true
fields:
  validationRecordFqdns: {values: [[_other.example.com], null]}
