export const unlisted = ["CertificateValidation"];
