edit:
  eventCategories: [failure, low storage]
