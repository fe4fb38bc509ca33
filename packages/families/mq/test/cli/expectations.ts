export const losesData = ["Broker"];
