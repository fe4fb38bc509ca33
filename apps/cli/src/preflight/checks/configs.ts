/** Whether Hawser can use the ProviderConfigs that the family's objects name, and would read them as upstream does. */
import type { AwsConnector, ProviderConfigSpec } from "@hawser/aws";
import { ProviderBuilds } from "@hawser/catalog";
import { asText, messageOf } from "@hawser/runtime";
import { type Context, kubectl, type Probe, target } from "../check.ts";
import { isRegionless } from "../../aws/regionless.ts";
import { about, type Mention, mention } from "../findings.ts";
import { offlineConnector, unconvertedKinds, unreadKinds } from "../inventory.ts";
import { type ConfigUse, configsOf, type ProviderConfig } from "../provider-configs.ts";
import { unknownFields } from "../schema-gaps.ts";

/** The Secrets that a config names are not read: upstream reads the same ones. */
const ANY_KEYS = "[default]\naws_access_key_id = unread\naws_secret_access_key = unread\n";
const EKS_TOKEN_FILE = "/var/run/secrets/eks.amazonaws.com/serviceaccount/token";

/** Mentions each config in use of which `faultOf` has something to say. */
async function configsWith(
  context: Context,
  faultOf: (config: ProviderConfig, use: ConfigUse) => string | undefined | Promise<string | undefined>,
): Promise<Mention[]> {
  const mentions: Mention[] = [];
  for (const [use, config] of await configsOf(context)) {
    const fault = config && (await faultOf(config, use));
    if (config && fault) mentions.push(mention(config, fault, kubectl(context, "edit", ...target(config))));
  }
  return mentions;
}

const refused: Probe = async (context) => {
  const connector = offlineConnector(context);
  const regionless = context.family.kinds.some(isRegionless);
  const mentions = await configsWith(context, (config, use) => refusalOf(connector, config, use, regionless)).finally(
    () => connector.close(),
  );
  return about(mentions, {
    severity: "blocker",
    message: "Hawser would refuse these configs, and so stop looking after their objects.",
    fix: "Change them as docs/credentials.md describes:",
  });
};

async function refusalOf(
  connector: AwsConnector,
  config: ProviderConfig,
  use: ConfigUse,
  regionless: boolean,
): Promise<string | undefined> {
  const regions = new Set(
    use.users.flatMap(({ object }) => asText(object.spec.forProvider.region) ?? (regionless ? "" : [])),
  );
  const [spec, untrusted] = [asInPod(config.spec), config.metadata.namespace !== undefined];
  try {
    for (const region of regions) {
      await connector.connect({ spec, region, untrusted, readSecret: () => Promise.resolve(ANY_KEYS) });
    }
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The pod's own token is found by a variable that this process lacks. IRSA is under the same rules, and needs none. */
function asInPod(spec: ProviderConfigSpec): ProviderConfigSpec {
  const { source, webIdentity: { roleARN, tokenConfig } = {} } = spec.credentials;
  const isOwn = !tokenConfig || (tokenConfig.source === "Filesystem" && tokenConfig.fs?.path === EKS_TOKEN_FILE);
  return source === "WebIdentity" && roleARN && isOwn ? { ...spec, credentials: { source: "IRSA" } } : spec;
}

const newer: Probe = async (context) => {
  const ours = new ProviderBuilds().crds("config");
  const mentions = await configsWith(context, ({ spec }, { ref }) => {
    const crd = ours.find(({ spec: { group, names } }) => group === ref.group && names.kind === ref.kind);
    const schema = crd?.spec.versions.find(({ storage }) => storage)?.schema.openAPIV3Schema.properties?.spec;
    return unknownFields(spec, schema ?? {}, ["spec"]).join(", ");
  });
  return about(mentions, {
    severity: "blocker",
    message: "These configs set fields that Hawser does not know, and would ignore.",
    fix: "Remove the fields, or give this family's objects a config without them:",
  });
};

const redirected: Probe = async (context) => {
  const mentions = await configsWith(context, ({ spec: { endpoint } }) => {
    const { url, services = [] } = endpoint ?? {};
    if (url?.type === "Dynamic" && (services.length === 0 || services.includes(context.family.name))) {
      return "url.type is Dynamic";
    }
    return url?.type === "Static" && services.length === 0 ? "it lists no services" : undefined;
  });
  return about(mentions, {
    severity: "warning",
    message: "Hawser would send its calls to these configs' endpoints, where upstream sends them to AWS's own.",
    fix: "Make sure that the endpoint serves them, or list the services that it is for:",
  });
};

const missing: Probe = async (context) => {
  const uses = [...(await configsOf(context))].flatMap(([use, config]) => (config ? [] : use));
  return about(
    uses.flatMap(({ ref, users }) => users.map(({ object }) => mention(object, `${ref.kind} ${ref.name}`))),
    {
      severity: "warning",
      message: "These objects name a config that does not exist, so no provider can look after them.",
      fix: "Create the config, or mend spec.providerConfigRef.",
    },
  );
};

export const configs = [refused, newer, redirected, missing, unreadKinds, unconvertedKinds];
