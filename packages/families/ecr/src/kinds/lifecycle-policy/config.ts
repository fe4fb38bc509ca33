import { defineKind, settingOf } from "@hawser/binding";
import type { LifecyclePolicyTypes } from "../../../generated/lifecycle-policy.types.ts";
import { lifecycleDocument } from "../../documents.ts";
import family from "../../family.ts";
import { newRepository } from "../../waits.ts";

export default defineKind<LifecyclePolicyTypes>(family, "LifecyclePolicy", {
  externalName: settingOf("repository"),
  create: "PutLifecyclePolicy",
  read: "GetLifecyclePolicy",
  item: ".",
  update: "PutLifecyclePolicy",
  delete: "DeleteLifecyclePolicy",
  notFound: ["LifecyclePolicyNotFoundException", "RepositoryNotFoundException"],
  waitsOn: [newRepository],
  fields: {
    repository: { sdk: "repositoryName" },
    policy: { sdk: "lifecyclePolicyText", ...lifecycleDocument, neededForReady: true },
  },
});
