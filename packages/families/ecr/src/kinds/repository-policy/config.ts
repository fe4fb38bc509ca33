import { defineKind, settingOf } from "@hawser/binding";
import type { RepositoryPolicyTypes } from "../../../generated/repository-policy.types.ts";
import { accessDocument } from "../../documents.ts";
import family from "../../family.ts";
import { newPrincipal, newRepository } from "../../waits.ts";

export default defineKind<RepositoryPolicyTypes>(family, "RepositoryPolicy", {
  externalName: settingOf("repository"),
  create: "SetRepositoryPolicy",
  read: "GetRepositoryPolicy",
  item: ".",
  update: "SetRepositoryPolicy",
  delete: "DeleteRepositoryPolicy",
  notFound: ["RepositoryNotFoundException", "RepositoryPolicyNotFoundException"],
  waitsOn: [newRepository, newPrincipal],
  fields: { repository: { sdk: "repositoryName" }, policy: { sdk: "policyText", ...accessDocument } },
});
