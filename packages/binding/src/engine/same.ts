import { isDeepStrictEqual } from "node:util";
import { asFields, asList, mapValues } from "@hawser/runtime";
import type { AnyKind, KindConfig, Sides } from "../config/config.ts";
import type { Field } from "../table/table.ts";
import { isEmpty, sorted } from "../table/values.ts";

const surelyConfigs = new WeakMap<KindConfig, KindConfig>();

/** As `isSame`, but a comparator's word counts only where it is sure. Elsewhere the values must be equal. */
export function isSurelySame(
  config: KindConfig,
  field: Field,
  want: unknown,
  have: unknown,
  sides: Sides<AnyKind>,
): boolean {
  const sure = surelyConfigs.get(config) ?? {
    ...config,
    fields: mapValues(config.fields ?? {}, (rule) => {
      const { same, sameList, ...rest } = rule ?? {};
      return {
        ...rest,
        ...(same?.surely && { same: same.surely }),
        ...(sameList?.surely && { sameList: sameList.surely }),
      };
    }),
  };
  surelyConfigs.set(config, sure);
  return isSame(sure, field, want, have, sides);
}

/** Whether AWS has what the spec asks for. What the spec leaves unset counts only when `sides.strict`. */
export function isSame(
  config: KindConfig,
  field: Field,
  given: unknown,
  have: unknown,
  sides: Sides<AnyKind>,
  path = field.name,
): boolean {
  if (field.sensitive ?? field.writeOnly ?? field.statusOnly) return true;
  const rule = config.fields?.[path];
  const want = rule?.comparedAs && given !== undefined ? rule.comparedAs(given as never, sides) : given;
  const isDefault = (value: unknown): boolean => isDeepStrictEqual(value, rule?.default);
  if (want === undefined) return !sides.strict || isEmpty(have) || isDefault(have);
  if (rule?.sameList) return rule.sameList(want, have, sides);
  if (rule?.same && (field.fields || !field.many)) return rule.same(want, have, sides);
  if (have === undefined && (isEmpty(want) || isDefault(want))) return true;

  const sameItem = (a: unknown, b: unknown): boolean =>
    field.fields?.every((inner) =>
      isSame(config, inner, asFields(a)[inner.name], asFields(b)[inner.name], sides, `${path}.${inner.name}`),
    ) ?? (rule?.same ? rule.same(a, b, sides) : isDeepStrictEqual(a, b));
  if (!field.many) return sameItem(want, have);

  const [wanted, live] = [asList(sorted(field, want)), asList(sorted(field, have))];
  if (wanted.length !== live.length) return false;
  return field.many === "set" ? pairsUp(wanted, live, sameItem) : wanted.every((item, at) => sameItem(item, live[at]));
}

/** Whether each wanted item can have a live one to itself. A partial item may fit several, so first fit is not enough. */
function pairsUp(wanted: unknown[], live: unknown[], fits: (a: unknown, b: unknown) => boolean): boolean {
  const takenBy = new Map<number, number>();
  const seat = (index: number, tried: Set<number>): boolean =>
    live.some((item, at) => {
      if (tried.has(at) || !fits(wanted[index], item)) return false;
      tried.add(at);
      const other = takenBy.get(at);
      if (other !== undefined && !seat(other, tried)) return false;
      takenBy.set(at, index);
      return true;
    });
  return wanted.every((_item, index) => seat(index, new Set()));
}
