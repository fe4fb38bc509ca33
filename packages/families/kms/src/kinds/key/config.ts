import { afterCreate, createOnly, toggle, via } from "@hawser/binding";
import type { AnyKey } from "../../key-types.ts";
import { defineKey, enabled, rotationStatus } from "../../keys.ts";
import { primaryHooks } from "../../primary-keys.ts";

const rotates = ({ spec }: { spec: AnyKey["parameters"] }): boolean => spec.enableKeyRotation === true;

export default defineKey("Key", {
  create: "CreateKey",
  fields: {
    customerMasterKeySpec: { sdk: "KeySpec", default: "SYMMETRIC_DEFAULT", update: createOnly },
    keyUsage: { default: "ENCRYPT_DECRYPT", update: createOnly },
    multiRegion: { zero: "notOnCreate", update: createOnly },
    customKeyStoreId: { update: createOnly },
    xksKeyId: { read: "XksKeyConfiguration.Id", update: createOnly },
    isEnabled: { ...enabled, default: true },
    enableKeyRotation: {
      create: afterCreate,
      read: rotationStatus("KeyRotationEnabled"),
      update: toggle("EnableKeyRotation", "DisableKeyRotation"),
      neededForReady: true,
      together: "rotation",
    },
    rotationPeriodInDays: {
      create: afterCreate,
      read: rotationStatus("RotationPeriodInDays"),
      // Sending a period turns rotation on.
      update: via("EnableKeyRotation", "RotationPeriodInDays", { when: rotates }),
      same: (want, have, sides) => want === have || !rotates(sides),
      zero: "unset",
      together: "rotation",
    },
  },
  hooks: primaryHooks,
});
