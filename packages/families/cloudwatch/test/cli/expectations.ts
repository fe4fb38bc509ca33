export const traceless = ["Dashboard"];
