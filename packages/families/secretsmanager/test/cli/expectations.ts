export const losesData = ["Secret"];

/** Nothing tells a version that an object left from one that a person or a rotation put. */
export const traceless = ["SecretVersion"];
