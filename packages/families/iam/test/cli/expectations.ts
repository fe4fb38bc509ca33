/** They have no tags, and no reference to a parent. */
export const traceless = ["AccountAlias", "Group", "SigningCertificate"];

/** Memberships are imported from the user's side. */
export const unlisted = ["GroupMembership"];

/** It is imported as `<user>/<group>/…`. */
export const renamed = ["UserGroupMembership"];
