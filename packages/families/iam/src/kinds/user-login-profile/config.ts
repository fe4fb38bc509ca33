import { byHook, createOnly, defineKind, templatedIdentifier, writeOnly } from "@hawser/binding";
import type { UserLoginProfileTypes } from "../../../generated/user-login-profile.types.ts";
import { passwordSettling } from "../../credentials.ts";
import iam from "../../family.ts";
import { encrypted, fingerprint, inClear, pgpKey, refuseKeybase } from "../../pgp.ts";
import { newEntity } from "../../errors.ts";
import { createWithPassword, passwordOf, signedInUser } from "./hooks.ts";

export default defineKind<UserLoginProfileTypes>(iam, "UserLoginProfile", {
  externalName: templatedIdentifier("{user}"),
  incarnation: "CreateDate",
  createdAt: "CreateDate",
  create: "CreateLoginProfile",
  read: "GetLoginProfile",
  item: "LoginProfile",
  delete: "DeleteLoginProfile",
  uses: ["GetUser"],
  waitsOn: [newEntity, passwordSettling],
  fields: {
    user: { sdk: "UserName" },
    passwordLength: { create: byHook, read: writeOnly, update: createOnly },
    // AWS clears it when the user chooses a password, which is no drift.
    passwordResetRequired: { read: writeOnly, update: createOnly, zero: "notOnCreate" },
    pgpKey,
    keyFingerprint: { read: fingerprint() },
    password: { read: inClear(passwordOf) },
    encryptedPassword: { read: encrypted(passwordOf) },
  },
  hooks: { beforeCreate: refuseKeybase, create: createWithPassword, userOf: signedInUser },
});
