import { afterCreate, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { UserSSHKeyTypes } from "../../../generated/user-ssh-key.types.ts";
import iam from "../../family.ts";
import { newEntity } from "../../errors.ts";
import { inEncoding, sameKey, uploadsOf } from "./hooks.ts";

export default defineKind<UserSSHKeyTypes>(iam, "UserSSHKey", {
  externalName: identifierFromProvider("SSHPublicKeyId", { within: "username", uniqueBy: "publicKey" }),
  create: "UploadSSHPublicKey",
  read: "GetSSHPublicKey",
  update: "UpdateSSHPublicKey",
  delete: "DeleteSSHPublicKey",
  uses: ["ListSSHPublicKeys"],
  waitsOn: [newEntity],
  fields: {
    encoding: { steers: "It chooses the form in which the status shows the key." },
    publicKey: { sdk: "SSHPublicKeyBody", update: createOnly, same: sameKey },
    status: { create: afterCreate, neededForReady: true },
  },
  hooks: { read: inEncoding, candidates: uploadsOf },
});
