import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { AccessKeyTypes } from "../../../generated/access-key.types.ts";
import iam from "../../family.ts";
import { encrypted, fingerprint, inClear, pgpKey, refuseKeybase } from "../../pgp.ts";
import { credentialStatus } from "../../credentials.ts";
import { newEntity } from "../../errors.ts";
import { createKey, lastUser, secretOf, smtpPasswordOf } from "./hooks.ts";

export default defineKind<AccessKeyTypes>(iam, "AccessKey", {
  externalName: identifierFromProvider("AccessKeyId", { within: "user" }),
  token: "none",
  createdAt: "CreateDate",
  create: "CreateAccessKey",
  read: "ListAccessKeys",
  pickFrom: "AccessKeyMetadata",
  list: "ListAccessKeys",
  update: "UpdateAccessKey",
  delete: "DeleteAccessKey",
  uses: ["GetAccessKeyLastUsed"],
  waitsOn: [newEntity],
  fields: {
    user: { sdk: "UserName" },
    status: credentialStatus,
    pgpKey,
    keyFingerprint: { read: fingerprint() },
    secret: { read: inClear(secretOf), secret: { publishAs: ["attribute.secret", "password"] } },
    encryptedSecret: { read: encrypted(secretOf) },
    sesSmtpPasswordV4: { read: inClear(smtpPasswordOf) },
    encryptedSesSmtpPasswordV4: { read: encrypted(smtpPasswordOf) },
  },
  hooks: {
    beforeCreate: refuseKeybase,
    create: createKey,
    connection: ({ id }) => ({ username: id }),
    userOf: lastUser,
  },
});
