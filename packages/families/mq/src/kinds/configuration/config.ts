import {
  afterCreate,
  anyCase,
  byListing,
  compareVersions,
  createOnly,
  defineKind,
  exact,
  identifierFromProvider,
} from "@hawser/binding";
import family from "../../family.ts";
import { sameData } from "./data.ts";
import * as hooks from "./hooks.ts";

export default defineKind<hooks.Types>(family, "Configuration", {
  externalName: identifierFromProvider("Id", { sentAs: ["ConfigurationId"] }),
  token: "tag",
  create: "CreateConfiguration",
  read: "DescribeConfiguration",
  list: "ListConfigurations",
  bulk: byListing({ MaxResults: 100 }),
  update: "UpdateConfiguration",
  delete: "DeleteConfiguration",
  uses: ["DescribeConfigurationRevision"],
  createdAt: "Created",
  fields: {
    id: { read: hooks.idOnceFilled },
    latestRevision: { read: "LatestRevision.Revision" },
    authenticationStrategy: { update: createOnly, same: anyCase },
    engineType: { update: createOnly, same: anyCase },
    engineVersion: {
      update: createOnly,
      same: exact((want: unknown, have: unknown) => compareVersions(String(want), String(have)) === 0),
    },
    data: {
      as: "base64",
      create: afterCreate,
      read: ({ resource }) => resource.data,
      adjust: hooks.keepDescription,
      same: sameData,
      alteredByAws: true,
      neededForReady: true,
    },
    description: { create: afterCreate, read: "LatestRevision.Description" },
    name: { update: createOnly },
    skipDestroy: { steers: "Whether the configuration stays in AWS when the object is deleted." },
  },
  hooks: { read: hooks.readWithData, beforeDelete: ({ spec }) => (spec.skipDestroy ? "keep" : {}) },
});
