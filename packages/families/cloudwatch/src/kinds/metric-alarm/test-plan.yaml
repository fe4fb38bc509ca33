edit:
  alarmDescription: See the runbook.
  tags: {team: checkout}
fields:
  alarmActions: &topics
    values: [["arn:aws:sns:us-east-1:123456789012:pager"], ["arn:aws:sns:us-east-1:123456789012:chat"]]
  insufficientDataActions: *topics
  okActions: *topics
  datapointsToAlarm: {values: [1, 2]}
  evaluateLowSampleCountPercentiles: {values: [ignore, evaluate], with: {statistic: null, extendedStatistic: p99}}
  evaluationCriteria: {example: promql}
  evaluationInterval: {example: promql}
  extendedStatistic: {values: [p99, tm90], with: {statistic: null}, awsRefusesRemoval: either Statistic or ExtendedStatistic}
  metricQuery: {example: math}
  metricQuery.accountId: {values: ["111111111111", "222222222222"]}
  metricQuery.expression:
    values: [TIME_SERIES(1), TIME_SERIES(2)]
    with: {metricQuery: [{id: steady, expression: TIME_SERIES(1), period: 60, returnData: true}]}
  metricQuery.metric.period: {values: [60, 120]}
  metricQuery.metric.stat: {values: [Sum, p90]}
  metricQuery.period: {values: [60, 120]}
  period: {values: [60, 120]}
  threshold: {values: [1.5, -2]}
  thresholdMetricId:
    example: math
    values: [narrow, wide]
    with:
      threshold: null
      comparisonOperator: GreaterThanUpperThreshold
      metricQuery:
        - {id: orders, metric: {namespace: Shop, metricName: Orders, stat: Sum, period: 60}, returnData: true}
        - {id: narrow, expression: "ANOMALY_DETECTION_BAND(orders, 1)", returnData: true}
        - {id: wide, expression: "ANOMALY_DETECTION_BAND(orders, 3)"}
  treatMissingData: {values: [breaching, notBreaching]}
