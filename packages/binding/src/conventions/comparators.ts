/** Comparisons by meaning that several kinds share. On a list of strings, one compares each item. */
import { isDeepStrictEqual } from "node:util";
import { asText } from "@hawser/runtime";

type TextComparator = (want: unknown, have: unknown, sides: { strict: boolean }) => boolean;

const onText =
  (same: (want: string, have: string, strict: boolean) => boolean): TextComparator =>
  (want, have, { strict }) =>
    same(asText(want) ?? "", asText(have) ?? "", strict);

/** Marks a comparator that is true only of two spellings of one value, so that respelling it needs no report. */
export const exact = <C extends (want: unknown, have: unknown, sides: never) => boolean>(same: C): C =>
  Object.assign(same, { surely: same });

export const anyCase = exact(onText((want, have) => want.toLowerCase() === have.toLowerCase()));

/** The last part of an ARN, or the name itself. */
export const nameOf = (nameOrArn: string): string =>
  nameOrArn.startsWith("arn:")
    ? nameOrArn.slice(Math.max(...[":", "/"].map((c) => nameOrArn.lastIndexOf(c))) + 1)
    : nameOrArn;

/** A name equals an ARN that ends in it. Two ARNs must be the same ARN. */
export const nameOrArn = exact(
  onText((want, have) =>
    want.startsWith("arn:") && have.startsWith("arn:") ? want === have : nameOf(want) === nameOf(have),
  ),
);

/** For a name that AWS turns into an ARN which does not contain it. An edit is still sent, once. */
export const nameOrOpaqueArn = onText(
  (want, have, strict) => want === have || (!strict && !want.startsWith("arn:") && have.startsWith("arn:")),
);

/** A key id equals its ARN. AWS reports an alias as the key behind it, which we cannot check without KMS. */
export const sameKmsKey = Object.assign(
  onText(
    (want, have, strict) => nameOrArn(want, have, { strict }) || (!strict && /(^|:)alias\//.test(want) && have !== ""),
  ),
  { surely: nameOrArn },
);

const segments = (version: string): string[] => version.split(/[.-]/);

/** Made once and only when needed, since it is slow to make and maps locale data into memory. */
let collator: Intl.Collator | undefined;

/** Compares whole segments, numbers as numbers. A prefix counts as equal to what it begins. */
export function compareVersions(a: string, b: string): number {
  const right = segments(b);
  for (const [index, left] of segments(a).entries()) {
    const other = right[index];
    if (other === undefined) return 1;
    if (left === other) continue;
    const order = (collator ??= new Intl.Collator("en", { numeric: true, sensitivity: "base" })).compare(left, other);
    if (order !== 0) return order;
  }
  return 0;
}

/** AWS upgrades engines by itself and refuses downgrades, so only a higher version is a change. */
export const versionReached = Object.assign(
  onText((want, have) => have !== "" && compareVersions(want, have) <= 0),
  { surely: onText((want, have) => have !== "" && compareVersions(want, have) === 0) },
);

export const sameJson = exact(
  onText((want, have) => {
    try {
      return isDeepStrictEqual(JSON.parse(want.trim()), JSON.parse(have));
    } catch {
      return want === have;
    }
  }),
);
