/** Meets the needs of the managed resources: from the input, else with something made up, else not at all. */
import { keyOf } from "@hawser/kube";
import { asFields, asText, isFields, valueAt } from "@hawser/runtime";
import { describePath, problemAt, type Manifest, type Problem } from "../../manifests/manifest.ts";
import { didYouMean } from "../../manifests/spelling.ts";
import { isEncrypted } from "../../manifests/validate.ts";
import { canMakeUp, isConfig, isSecret, madeUpPassword, makeUp, needsStandIn } from "../stand-ins/made-up.ts";
import { isRegional, isTarget, regionOf } from "../stand-ins/targets.ts";
import { isManaged, namespaceOf, type Entry } from "./entry.ts";
import { describeLookalike, lookalikesOf } from "./lookalikes.ts";
import { isOwnResource, type Need } from "./needs.ts";
import { identityWanted, Pool } from "./pool.ts";

/** Something that the input lacks, or has wrong. */
export interface Gap {
  problem: Problem;
  /** What the sandbox does about it, if anything. */
  remedy?: "madeUp" | "blocked";
}

export interface Supply {
  madeUp: Entry[];
  gaps: Gap[];
  /** The left-out objects that would have written a Secret which is now made up. */
  replaced: Set<Manifest>;
}

/** Also notes on each entry what it reads, whether it is read, and whether it can turn Ready. */
export function supply(needs: readonly Need[], entries: readonly Entry[], leftOut: readonly Manifest[]): Supply {
  return new Supplier(needs, entries, leftOut).run();
}

class Supplier {
  readonly #result: Supply = { madeUp: [], gaps: [], replaced: new Set() };
  readonly #pool = new Pool();
  readonly #needs: readonly Need[];
  readonly #input: readonly Manifest[];
  /** What some need of the input leads to. */
  readonly #used = new Set<Manifest>();
  readonly #generated: Set<string | undefined>;

  constructor(needs: readonly Need[], entries: readonly Entry[], leftOut: readonly Manifest[]) {
    this.#needs = needs;
    this.#input = [...entries, ...leftOut];
    this.#generated = new Set(needs.filter(({ generated }) => generated).map(secretKeyOf));
    for (const entry of entries) this.#pool.add(entry);
  }

  run(): Supply {
    for (const need of this.#needs) {
      for (const match of this.#pool.matches(need)) {
        this.#used.add(match);
        match.dispensable = false;
      }
    }
    // What is made up for a name may meet a selector too, and what is made up for many labels, one of few.
    const breadth = ({ wants }: Need): number =>
      wants.by === "selector" ? 1 / (Object.keys(wants.labels).length + 1) : 0;
    for (const need of this.#needs.toSorted((a, b) => breadth(a) - breadth(b))) this.#meet(need);
    return this.#result;
  }

  #meet(need: Need): void {
    if (need.optional || this.#generated.has(secretKeyOf(need))) return;
    const found = this.#pool.matches(need);
    const matches = found.length > 0 ? found : this.#makeUpFor(need);
    (need.of.targets ??= []).push(...matches, ...(matches.length > 0 ? [] : this.#pool.observers(need)));
    for (const match of matches) {
      if (isSecret(need)) this.#checkKey(need, match);
      else if (isRegional(need.type)) this.#checkRegion(need, match);
    }
  }

  #makeUpFor(need: Need): Entry[] {
    const { of, wants, path } = need;
    if (wants.by === "externalName" && !canMakeUp(need)) {
      if (isOwnResource(need)) of.awaitsResource = true;
      // Only the AWS stand-in can say whether it takes the name on trust.
      return [];
    }
    const writer = isSecret(need) ? this.#input.find((manifest) => writesSecret(manifest, need)) : undefined;
    if (writer && isManaged(writer)) return [];
    if (writer) this.#result.replaced.add(writer);
    else if (!this.#reportLack(need)) return [];

    const line = of.lineOf(path);
    const made = makeUp(need).map((object): Entry => ({ file: of.file, object, lineOf: () => line, madeUp: true }));
    if (needsStandIn(need) && !isTarget(need.type)) for (const entry of made) entry.standsIn = true;
    for (const entry of made) this.#pool.add(entry);
    this.#result.madeUp.push(...made);
    return made;
  }

  /** Says whether to make it up. A lookalike that nothing else uses was most likely meant, and that must not be hidden. */
  #reportLack(need: Need): boolean {
    const lookalikes = isOwnResource(need) ? [] : lookalikesOf(need, this.#input);
    const meant = lookalikes.find(({ manifest }) => !this.#used.has(manifest));
    const shown = meant ?? lookalikes[0];
    const { wants, namespace } = need;
    const slip = isConfig(need) && !namespace && wants.by === "name" ? didYouMean(wants.name, ["default"]) : "";
    const makes = canMakeUp(need) && !meant && slip === "";
    this.#report(
      need,
      `${lackOf(need)}${shown ? `; ${describeLookalike(shown)}` : slip}`,
      makes ? "madeUp" : "blocked",
    );
    return makes;
  }

  #checkKey(need: Need, { object, madeUp }: Entry): void {
    const key = need.wants.by === "name" ? need.wants.key : undefined;
    if (key === undefined) return;
    const values = { ...asFields(object.data), ...asFields(object.stringData) };
    if (Object.hasOwn(values, key) && asText(values[key]) !== undefined) return;
    if (madeUp) object.stringData = { ...values, [key]: madeUpPassword() };
    else if (!this.#input.some((manifest) => isManaged(manifest) && writesSecret(manifest, need))) {
      const hint = Object.hasOwn(values, key) ? "" : didYouMean(key, Object.keys(values));
      this.#report(need, `names the key "${key}", under which ${wantedBy(need)} has no value${hint}`, "blocked");
    }
  }

  /** AWS would refuse it, and the AWS stand-in takes other services' ids on trust. */
  #checkRegion(need: Need, { object, madeUp }: Entry): void {
    const [here, there] = [regionOf(need.of.object), regionOf(object)];
    if (madeUp || here === undefined || there === undefined || here === there) return;
    this.#report(need, `leads to ${object.kind} "${object.metadata.name}" in ${there}, but this object is in ${here}`);
  }

  #report({ of, path }: Need, message: string, remedy?: Gap["remedy"]): void {
    if (remedy === "blocked") of.blocked = true;
    this.#result.gaps.push({ problem: problemAt(of, path, `${describePath(path)} ${message}`), remedy });
  }
}

const secretKeyOf = (need: Need): string => JSON.stringify([identityWanted(need), need.wants]);

function wantedBy({ type, namespace, wants }: Need): string {
  return wants.by === "selector" ? type.kind : `${type.kind} "${keyOf({ name: wants.name, namespace })}"`;
}

function lackOf(need: Need): string {
  const { type, wants, of } = need;
  if (wants.by === "name") return `names ${wantedBy(need)}, which is not in the input`;
  if (wants.by === "externalName") {
    return `needs the ${type.kind} "${wants.name}" to be in AWS, and nothing in the input creates it`;
  }
  if (!wants.sameController) return `matches no ${type.kind} in the input`;
  return of.owner
    ? `matches no ${type.kind} of the same ${of.owner.spec.standsFor.kind} in the input`
    : "has matchControllerRef, and this object has no controller";
}

/** A managed resource by its connection secret, or a SealedSecret, an ExternalSecret, an encrypted Secret or the like. */
function writesSecret({ object }: Manifest, { of, namespace, wants }: Need): boolean {
  const connection = valueAt(object, ["spec", "writeConnectionSecretToRef"]);
  const isSource =
    /.Secret$/.test(object.kind) || (object.apiVersion === "v1" && object.kind === "Secret" && isEncrypted(object));
  // An object's own connection secret is written only once its resource exists.
  if (wants.by !== "name" || object === of.object || !(isSource || isFields(connection))) return false;
  const target = asFields(connection ?? valueAt(object, ["spec", "target"]));
  const home = asText(target.namespace) ?? object.metadata.namespace ?? namespaceOf({ object }) ?? namespace;
  return (asText(target.name) ?? object.metadata.name) === wants.name && home === namespace;
}
