/** Checks what lies between objects. A target that the files lack may well be in the cluster, so that alone is no fault. */
import type { AnyObject } from "@hawser/kube";
import { asFields, asText } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";
import { type CataloguedKind, findKind } from "../catalogue.ts";
import { describePath, MAX_NAME_LENGTH } from "../manifests/manifest.ts";
import { holdsPlaceholder } from "../manifests/placeholders.ts";
import { suggesting } from "../manifests/spelling.ts";
import { isEncrypted } from "../manifests/validate.ts";
import { error, type Fault, warning } from "./fault.ts";
import type { KindRules } from "./field-rules.ts";
import { Neighbours, slipFor } from "./neighbours.ts";
import { configPointer, type Pointer, referencePointers, type SecretPointer, secretPointers } from "./pointers.ts";
import { breachOf } from "./text.ts";
import { allows } from "./values.ts";

/** A Secret's values by key. A value is undefined where the files do not settle it. */
type Contents = Map<string, string | undefined>;

export class Links {
  readonly #neighbours: Neighbours;
  readonly #selfContained: boolean;
  /** Both by the namesakes that they were worked out from. */
  readonly #contents = new Map<readonly AnyObject[], Contents | undefined>();
  readonly #skips = new Map<readonly AnyObject[], boolean>();

  private constructor(neighbours: Neighbours, selfContained: boolean) {
    this.#neighbours = neighbours;
    this.#selfContained = selfContained;
  }

  /** `selfContained` says that the files are all there is. */
  static async among(objects: readonly AnyObject[], selfContained: boolean): Promise<Links> {
    const neighbours = new Neighbours(objects);
    for (const object of objects) {
      const known = await findKind(object);
      for (const { to, generated } of known ? secretPointers(object, known.kind.table, known.namespaced) : []) {
        if (generated) neighbours.add(to, object);
      }
    }
    return new Links(neighbours, selfContained);
  }

  skipsRegionValidation(object: AnyObject, { namespaced }: CataloguedKind): boolean {
    const configs = this.#neighbours.perhapsAt(configPointer(object, namespaced).to);
    const skips = ({ spec }: AnyObject): boolean => Boolean(asFields(spec).skip_region_validation);
    return configs.length > 0 && remembered(this.#skips, configs, () => configs.some(skips));
  }

  *check(object: AnyObject, { kind: { table }, namespaced }: CataloguedKind, rules: KindRules): Generator<Fault> {
    const secrets = allows(object, "Create", "Update") ? [...secretPointers(object, table, namespaced)] : [];
    const pointers = [configPointer(object, namespaced), ...referencePointers(object, table, namespaced), ...secrets];
    for (const pointer of pointers) yield* this.#checkTarget(pointer);
    for (const pointer of secrets) yield* this.#checkKey(pointer, rules);
  }

  *#checkTarget({ path, to }: Pointer): Generator<Fault> {
    if (this.#neighbours.perhapsAt(to).length > 0 || holdsPlaceholder(to)) return;
    const meant = this.#neighbours.slipFor(to);
    const message = `${describePath(path)}: ${to.kind} "${to.name}" is not among the files${suggesting(meant)}`;
    if (this.#selfContained) yield error(path, message);
    else if (meant !== undefined) yield warning(path, message);
  }

  *#checkKey({ path, to, field, key }: SecretPointer, { fields }: KindRules): Generator<Fault> {
    const secrets = this.#neighbours.at(to);
    const contents = secrets.length > 0 ? remembered(this.#contents, secrets, () => contentsOf(secrets)) : undefined;
    if (!contents || holdsPlaceholder(key)) return;
    const secret = `${describePath(path)}: Secret "${to.name}"`;
    if (!contents.has(key)) {
      const hint = contents.size === 1 ? [...contents.keys()][0] : slipFor(key, contents);
      yield error([...path, "key"], `${secret} has no key "${key}"${suggesting(hint?.slice(0, MAX_NAME_LENGTH))}`);
      return;
    }
    const value = contents.get(key);
    if (value === undefined) return;
    const rule = fields.get(field)?.text;
    const breach = rule && breachOf(value, rule);
    if (value.endsWith("\n")) {
      const cause = "as YAML's | and echo without -n leave one";
      const message = `${secret} has a line break at the end of "${key}", ${cause}`;
      // Where AWS takes a line break, it becomes part of the password.
      yield (rule?.form?.pattern.test("\n") === false ? error : warning)(path, message);
    } else if (value === "") yield warning(path, `${secret} has no value under "${key}"`);
    // What a repository has for a password is often replaced on the way to the cluster.
    else if (breach !== undefined) yield warning(path, `${secret}: the value of "${key}" ${breach}`);
  }
}

/** Undefined if the keys are not known: a controller writes to the Secret, or it is an empty shell for one to fill. */
function contentsOf(namesakes: readonly AnyObject[]): Contents | undefined {
  const contents: Contents = new Map();
  for (const secret of namesakes) {
    if (secret.apiVersion !== "v1" || secret.kind !== "Secret") return undefined;
    const isSettled = namesakes.length === 1 && !isEncrypted(secret);
    for (const section of ["data", "stringData"]) {
      for (const [key, given] of Object.entries(asFields(secret[section]))) {
        if (holdsPlaceholder(key)) return undefined;
        const text = given === "" ? "" : asText(given);
        const value = text !== undefined && section === "data" ? Buffer.from(text, "base64").toString() : text;
        // A line break after a placeholder outlasts its substitution.
        const isTelling = !holdsPlaceholder(text) || (section === "stringData" && text?.endsWith("\n"));
        contents.set(key, isSettled && isTelling ? value : undefined);
      }
    }
  }
  return contents.size > 0 ? contents : undefined;
}
