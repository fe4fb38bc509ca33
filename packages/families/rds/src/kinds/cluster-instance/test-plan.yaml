edit:
  instanceClass: db.r6g.large
  promotionTier: 5
