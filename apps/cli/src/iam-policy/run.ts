import { discoveryModules } from "../../generated/discoveries.ts";
import { chooseKinds, loadFamily } from "../catalogue.ts";
import { printJson, warn } from "../output/print.ts";
import { policyFor, type PolicyOptions } from "./policy.ts";

export interface IamPolicyOptions extends PolicyOptions {
  kind?: string[];
}

/** IAM does not count white space. */
const MANAGED_POLICY_CHARACTERS = 6144;

export async function runIamPolicy(names: readonly string[], options: IamPolicyOptions): Promise<void> {
  const families = await Promise.all([...new Set(names)].map(loadFamily));
  const chosen = chooseKinds(
    families.flatMap(({ kinds }) => kinds),
    options.kind,
  );
  const policy = policyFor(
    families.map((family) => ({ ...family, kinds: family.kinds.filter((kind) => chosen.includes(kind)) })),
    { ...options, alsoCalled: options.readOnly && !options.kind ? await listingsOf(names) : {} },
  );
  printJson(policy);
  const grants = (action: string): boolean => policy.Statement.some(({ Action }) => Action.includes(action));
  if (!options.passRole && grants("iam:PassRole")) {
    warn("the policy lets any role be passed to the service; name the roles with --pass-role");
  }
  if (!options.truststoreBucket && grants("apigateway:AddCertificateToDomain")) {
    warn("a DomainName with mutual TLS cannot read its truststore; if you have one, give --truststore-bucket");
  }
  if (JSON.stringify(policy).length > MANAGED_POLICY_CHARACTERS) {
    warn(`a managed policy holds at most ${MANAGED_POLICY_CHARACTERS} characters; print one for each family`);
  }
}

/** The reads that `import` and `orphans` make and no provider does. */
async function listingsOf(families: readonly string[]): Promise<Record<string, string[]>> {
  const listings: Record<string, string[]> = {};
  for (const name of families)
    listings[name] = Object.keys((await discoveryModules[name]?.())?.discovery.commands ?? {});
  return listings;
}
