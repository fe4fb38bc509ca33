export const losesData = ["Group", "Stream"];

export const traceless = [
  "AccountPolicy",
  "Definition",
  "DestinationPolicy",
  "ResourcePolicy",
  "Stream",
  "SubscriptionFilter",
];
