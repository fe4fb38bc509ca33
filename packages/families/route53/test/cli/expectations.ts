export const losesData = ["Zone"];
export const traceless = ["DelegationSet", "QueryLog", "TrafficPolicy"];
