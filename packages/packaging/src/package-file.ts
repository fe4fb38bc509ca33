import type { Crd } from "@hawser/catalog";
import { stringify } from "yaml";
import { CONFIG_PACKAGE, type PackageId, packageName, repositoryOf } from "./names.ts";

export interface Release {
  registry: string;
  /** A tag, as in `v1.2.3`. */
  version: string;
}

export const LICENCE = "Apache-2.0";

export function describePackage({ family, flavour }: PackageId): string {
  if (family === "config") return "Hawser's ProviderConfig kinds for AWS.";
  return `Hawser's provider for AWS ${family}${flavour === "standalone" ? "" : ", for use beside provider-family-aws"}.`;
}

/** The `package.yaml` that Crossplane reads. It holds CRDs, which 2.x converts, since 1.20 can parse nothing newer. */
export function packageFile(id: PackageId, { registry, version }: Release, crds: readonly Crd[]): string {
  const isService = id.family !== "config";
  const dependency = { provider: repositoryOf(registry, CONFIG_PACKAGE), version: `>=${version}` };
  const meta = {
    apiVersion: "meta.pkg.crossplane.io/v1",
    kind: "Provider",
    metadata: {
      name: packageName(id),
      // Upstream's label: Crossplane then treats both as one family wherever they share a registry and organisation.
      labels: { "pkg.crossplane.io/provider-family": "provider-family-aws" },
      annotations: { "meta.crossplane.io/description": describePackage(id), "meta.crossplane.io/license": LICENCE },
    },
    spec: {
      crossplane: { version: ">=v1.20.0-0" },
      capabilities: ["SafeStart"],
      ...(isService && id.flavour === "standalone" && { dependsOn: [dependency] }),
    },
  };
  // JSON is YAML too, and reads the same to Crossplane's YAML 1.1 parser, for which a bare `on` or `y` is a boolean.
  return [stringify(meta), ...crds.map((crd) => `${JSON.stringify(crd)}\n`)].map((text) => `---\n${text}`).join("");
}
