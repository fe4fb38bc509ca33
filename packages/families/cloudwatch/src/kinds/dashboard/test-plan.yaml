edit:
  dashboardBody: '{"widgets":[{"type":"text","properties":{"markdown":"Closed"}}]}'
