/** Checks of `keepFields` and `keepOptional`. */
import type { Scope } from "./bind/rows.ts";
import type { TerraformAttribute } from "./facts.ts";
import { type Attribute, flatten, fromTerraform } from "./load/attributes.ts";

const formOf = ({ type, many, single, sensitive, settable }: Attribute): string =>
  JSON.stringify([type, many, single, sensitive, settable]);

/** Upstream may require what Terraform does not. The other way round is for `keepOptional` to say. */
const addsNothing = (kept: Attribute, original: Attribute): boolean =>
  formOf(original) === formOf(kept) && (original.required || !kept.required);

export function* checkKept(
  { config, binder }: Scope,
  attributes: Attribute[],
  terraform: Record<string, TerraformAttribute>,
): Generator<string> {
  const byPath = (tree: Attribute[]): Map<string, Attribute> => new Map(flatten(tree).map((each) => [each.path, each]));
  const [served, theirs] = [byPath(attributes), byPath(fromTerraform(terraform))];
  for (const path of Object.keys(config.keepFields ?? {})) {
    const [kept, original] = [served.get(path), theirs.get(path)];
    if (!kept) yield `keepFields names ${path}, which is in no block`;
    else if (original && addsNothing(kept, original)) yield `Terraform has ${path} as keepFields does; remove it`;
  }
  for (const path of config.keepOptional ?? []) {
    const member = binder.requiredAtCreate.get(path);
    if (!theirs.get(path)?.required) yield `keepOptional names ${path}, which Terraform does not require`;
    else if (member && config.fields?.[path]?.default === undefined) {
      yield `${path} may be left out, but AWS requires ${member}; give it a default`;
    }
  }
}
