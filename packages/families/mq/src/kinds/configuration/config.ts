import { anyCase, byListing, compareVersions, exact, identifierFromProvider, kind } from "@hawser/binding";
import { sameData } from "./data.ts";
import * as hooks from "./hooks.ts";

export default kind<hooks.Types>("Configuration", {
  terraform: "aws_mq_configuration",
  externalName: identifierFromProvider("Id", { sentAs: ["ConfigurationId"] }),
  token: "tag",
  create: "CreateConfiguration",
  read: "DescribeConfiguration",
  list: "ListConfigurations",
  bulk: byListing({ MaxResults: 100 }),
  update: "UpdateConfiguration",
  delete: "DeleteConfiguration",
  uses: ["DescribeConfigurationRevision"],
  notFound: ["NotFoundException"],
  createdAt: "Created",
  createOnly: ["authenticationStrategy", "engineType", "engineVersion", "name"],
  afterCreate: ["data", "description"],
  alteredByAws: ["data"],
  neededForReady: ["data"],
  steering: { skipDestroy: "Whether the configuration stays in AWS when the object is deleted." },
  fields: {
    id: { read: hooks.idOnceFilled },
    latestRevision: { read: "LatestRevision.Revision" },
    authenticationStrategy: { same: anyCase },
    engineType: { same: anyCase },
    engineVersion: { same: exact((want: unknown, have: unknown) => compareVersions(String(want), String(have)) === 0) },
    data: { as: "base64", read: ({ resource }) => resource.data, same: sameData, adjust: hooks.keepDescription },
    description: { read: "LatestRevision.Description" },
  },
  hooks: { read: hooks.readWithData, beforeDelete: ({ spec }) => (spec.skipDestroy ? "keep" : {}) },
});
