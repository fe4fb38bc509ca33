edit:
  modelSelectionExpression: $request.body.version
