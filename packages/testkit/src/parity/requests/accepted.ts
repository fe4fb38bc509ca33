/** Terraform checks some values that the stand-in does not. These take the place of the made-up ones. */
import { isDeepStrictEqual } from "node:util";
import type { Spec } from "./life.ts";

const MADE_UP = [1, 2].map((n) => [`made${n}`, [`made${n}`], 10 * n]);

export const withAcceptedValues = (spec: Spec, accepted: Record<string, unknown[]> = {}): Spec =>
  JSON.parse(JSON.stringify(spec), (name, value) => {
    const which = MADE_UP.findIndex((forms) => forms.some((form) => isDeepStrictEqual(form, value)));
    return accepted[name]?.[which] ?? value;
  });
