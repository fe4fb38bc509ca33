edit:
  schedule: cron(0 6 * * ? *)
fields:
  timezone: {values: [Europe/Oslo, Asia/Tokyo]}
  startTime: {values: ["2090-01-01T00:00:00Z", "2090-02-01T09:00:00+09:00"], with: {endTime: "2095-01-01T00:00:00Z"}}
  endTime: {values: ["2091-01-01T00:00:00Z", "2092-01-01T00:00:00Z"]}
  scalableTargetAction.minCapacity: {values: ["0", "10"]}
  scalableTargetAction.maxCapacity: {values: ["50", "60"]}
