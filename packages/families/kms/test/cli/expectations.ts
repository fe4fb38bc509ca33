export const losesData = ["Key", "ExternalKey", "ReplicaKey", "ReplicaExternalKey"];
export const unlisted = ["Ciphertext"];
export const traceless = ["Alias", "Ciphertext"];
