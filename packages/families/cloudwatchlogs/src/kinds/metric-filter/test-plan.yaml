edit:
  pattern: '{ $.level = "fatal" }'
fields:
  metricTransformation.value: {values: ["2", $.count]}
  metricTransformation.defaultValue: {values: ["1", "2.5"]}
  metricTransformation.dimensions: {values: [{Shop: $.shop}, {Till: $.till}]}
