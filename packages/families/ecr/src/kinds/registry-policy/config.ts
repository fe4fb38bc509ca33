import { defineKind } from "@hawser/binding";
import type { RegistryPolicyTypes } from "../../../generated/registry-policy.types.ts";
import { accessDocument } from "../../documents.ts";
import family from "../../family.ts";
import { settingOfRegistry } from "../../registry.ts";
import { newPrincipal } from "../../waits.ts";

export default defineKind<RegistryPolicyTypes>(family, "RegistryPolicy", {
  externalName: settingOfRegistry,
  create: "PutRegistryPolicy",
  read: "GetRegistryPolicy",
  item: ".",
  update: "PutRegistryPolicy",
  delete: "DeleteRegistryPolicy",
  notFound: ["RegistryPolicyNotFoundException"],
  waitsOn: [newPrincipal],
  fields: { policy: { sdk: "policyText", ...accessDocument } },
  hooks: { isSet: ({ policyText }) => policyText !== undefined },
});
