import { defineKind, settingOf } from "@hawser/binding";
import type { SecretRotationTypes } from "../../../generated/secret-rotation.types.ts";
import family from "../../family.ts";
import { howToRestore, isSameSecret, refuseAmbiguous, secretField } from "../../secrets.ts";

type Rules = NonNullable<SecretRotationTypes["parameters"]["rotationRules"]>;

/** Beside a schedule AWS reports the days that it works out from it, and refuses to be sent both. */
const withOneSchedule = ({ automaticallyAfterDays, ...rules }: Rules): Rules =>
  rules.scheduleExpression || !automaticallyAfterDays ? rules : { ...rules, automaticallyAfterDays };

export default defineKind<SecretRotationTypes>(family, "SecretRotation", {
  externalName: settingOf("secretId"),
  idempotencyToken: "ClientRequestToken",
  create: "RotateSecret",
  read: "DescribeSecret",
  item: ".",
  update: "RotateSecret",
  // An update may be a retry or a repair, so none rotates.
  updateWith: { RotateImmediately: false },
  updateReplaces: true,
  delete: "CancelRotateSecret",
  waitsOn: [
    { code: "AccessDeniedException", message: /cannot invoke/, for: "the permission to invoke the function" },
    { code: "InvalidRequestException", message: /previous rotation/i, for: "the last rotation to end" },
  ],
  fields: {
    secretId: secretField,
    rotationLambdaArn: { remove: "keep" },
    rotationRules: { encode: withOneSchedule, decode: withOneSchedule },
    "rotationRules.automaticallyAfterDays": {
      zero: "unset",
      same: (want, have, { spec }) => want === have || Boolean(spec.rotationRules?.scheduleExpression),
    },
    rotateImmediately: {
      steers: "Whether the secret is rotated when this object first sets rotation. True by default.",
    },
  },
  hooks: {
    async read(_context, id, standard) {
      const secret = await standard();
      refuseAmbiguous(id, secret ?? {});
      return secret?.RotationEnabled || secret?.DeletedDate ? secret : undefined;
    },
    scheduledForDeletion: howToRestore,
    async create({ call, request, spec, externalName, place: { secretId = "" } }, standard) {
      refuseAmbiguous(secretId, await call("DescribeSecret", { SecretId: secretId }));
      // An object that already names this rotation is only turning it back on.
      const isRepair = externalName !== undefined && isSameSecret(externalName, secretId);
      request.RotateImmediately = !isRepair && (spec.rotateImmediately ?? true);
      return standard();
    },
  },
});
