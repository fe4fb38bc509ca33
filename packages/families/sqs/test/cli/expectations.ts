export const losesData = ["Queue"];
