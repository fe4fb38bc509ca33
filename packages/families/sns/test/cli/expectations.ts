export const losesData = ["PlatformApplication"];

export const traceless = ["PlatformApplication"];
