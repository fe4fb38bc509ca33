export const losesData = ["Zone"];
// An association cannot be told from a VPC that its Zone lists.
export const traceless = ["QueryLog", "TrafficPolicy", "ZoneAssociation"];
