import { defineKind, type ExternalName, settingOf } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { ResolverConfigTypes } from "../../../generated/resolver-config.types.ts";
import family from "../../family.ts";

/** Upstream's external name is an id that no call takes, so the spec says which VPC is meant. */
const ofVpc: ExternalName = {
  ...settingOf("resourceId"),
  described: "the config's `Id`",
  template: {
    render: ({ resourceId = "" }) => resourceId,
    parse: (name) => (name.startsWith("vpc-") ? { resourceId: name } : undefined),
  },
};

/** The read has a state where the update has a flag. */
function flagOf(state: string): string {
  if (state.includes("LOCAL_RESOURCE_SETTING")) return "USE_LOCAL_RESOURCE_SETTING";
  return state.startsWith("ENABL") ? "ENABLE" : "DISABLE";
}

export default defineKind<ResolverConfigTypes>(family, "ResolverConfig", {
  externalName: ofVpc,
  create: "UpdateResolverConfig",
  read: "GetResolverConfig",
  item: "ResolverConfig",
  update: "UpdateResolverConfig",
  uses: ["ListResolverConfigs"],
  notFound: ["ResourceNotFoundException"],
  states: { member: "AutodefinedReverse", ready: ["ENABLED", "DISABLED", "USE_LOCAL_RESOURCE_SETTING"] },
  timeouts: { create: 10, update: 10 },
  fields: { autodefinedReverseFlag: { read: "AutodefinedReverse", decode: flagOf } },
  hooks: {
    create: async (_context, standard) => asFields((await standard()).ResolverConfig),
    externalName: ({ resource }) => resource.Id,
  },
});
