import type { Family } from "@hawser/catalog";
import { CONFIG_PACKAGE, type Flavour, parseRegistry, parseVersion, repositoryOf } from "@hawser/packaging/names";
import type { Architecture } from "@hawser/packaging/oci";

export interface InstallRequest {
  families: readonly Family[];
  registry: string;
  version: string;
  /** Those that were pushed. Default: amd64. */
  architectures?: readonly Architecture[] | undefined;
  /** Whether upstream's provider-family-aws stays, and keeps the ProviderConfig kinds. */
  besideUpstream?: boolean;
  /** By family, the name of the Provider that serves it now. */
  replace?: Partial<Record<Family, string>>;
  /** The families that no Provider serves yet. */
  add?: readonly Family[];
  /** Crossplane's. Default: crossplane-system. */
  namespace?: string;
  /** By family. Default: `provider-aws-<family>`. */
  serviceAccounts?: Partial<Record<Family, string>>;
  /** An IAM role for the service accounts, through IRSA. */
  roleArn?: string;
  pullSecrets?: readonly string[];
}

export interface PlannedProvider {
  family: Family;
  /** The Provider object's. */
  name: string;
  /** Whether that object exists, and is edited in place. */
  exists: boolean;
  package: string;
  serviceAccount: string;
}

export const DEFAULT_NAMESPACE = "crossplane-system";

export const defaultServiceAccount = (family: Family): string => `provider-aws-${family}`;

const MAX_NAME_LENGTH = 63;

/** The Providers to apply, the config package's first. Refuses to guess wherever a guess could make a second one. */
export function planProviders(request: InstallRequest): PlannedProvider[] {
  const { besideUpstream = false, replace = {}, serviceAccounts = {} } = request;
  if (besideUpstream && request.families.includes("config")) {
    throw new Error("Beside upstream, provider-family-aws does the config package's job. Leave config out.");
  }
  const families = [...new Set([...(besideUpstream ? [] : [CONFIG_PACKAGE.family]), ...request.families])];
  checkChoices(families, request);

  const flavour: Flavour = besideUpstream ? "beside-upstream" : "standalone";
  const providers = families.map((family) => {
    const repository = repositoryOf(parseRegistry(request.registry), { family, flavour });
    return {
      family,
      name: replace[family] ?? dependencyName(repository),
      exists: family in replace,
      package: `${repository}:${parseVersion(request.version)}`,
      serviceAccount: serviceAccounts[family] ?? defaultServiceAccount(family),
    };
  });
  checkDistinct(providers, "name", "Provider");
  checkDistinct(providers, "serviceAccount", "service account");
  return providers;
}

function checkChoices(families: Family[], request: InstallRequest): void {
  const { besideUpstream, replace = {}, add = [], serviceAccounts = {} } = request;
  const replaced = Object.keys(replace);
  const named = [...replaced, ...add, ...Object.keys(serviceAccounts)];
  const stray = named.find((family) => !families.includes(family));
  if (stray) throw new Error(`An option names ${stray}, which is not among the families to install.`);
  const both = add.find((family) => family in replace);
  if (both) throw new Error(`${both} is given to both --replace and --add.`);

  const unsaid = families.find((family) => !(family in replace) && !add.includes(family));
  if (unsaid && (besideUpstream || replaced.length > 0)) {
    throw new Error(
      `Say whether a Provider serves ${unsaid} now; \`kubectl get providers.pkg.crossplane.io\` lists them.\n` +
        `  If one does:  --replace ${unsaid}=<its name>\n` +
        `  If none does: --add ${unsaid}\n` +
        (unsaid === "config" ? "  If upstream's provider-family-aws is to stay: --beside-upstream\n" : "") +
        "A second Provider for the same kinds never turns healthy, and deleting the first deletes its resources.",
    );
  }
}

function checkDistinct(providers: PlannedProvider[], key: "name" | "serviceAccount", what: string): void {
  const seen = new Map<string, Family>();
  for (const { family, [key]: name } of providers) {
    const other = seen.get(name);
    if (other) throw new Error(`${other} and ${family} cannot share the ${what} ${name}.`);
    seen.set(name, family);
  }
}

/**
 * The name that Crossplane gives a package that it installs as a dependency. With the same name there is one Provider
 * whoever comes first, and with any other there could be two.
 */
export function dependencyName(repository: string): string {
  const path = repository.slice(repository.indexOf("/") + 1);
  const name = path.replaceAll("_", "").replace(/[./]/g, "-");
  // A Service takes the Provider's name.
  if (name.length > MAX_NAME_LENGTH || !/^[a-z]/.test(name)) {
    throw new Error(
      `Crossplane would call the Provider ${name}, but such a name must start with a letter and have at most ` +
        `${MAX_NAME_LENGTH} characters. Push the packages under another path.`,
    );
  }
  return name;
}
