/** Values that a tool fills in on the way to the cluster, and that say nothing yet of what AWS will get. */
import { valueAt } from "@hawser/runtime";
import type { Mismatch } from "./schema-check.ts";

const FORMS = [
  // Flux's and envsubst's ${VAR}, and envsubst's $VAR
  /\$\{[^{}]+\}|\$[A-Z][A-Z\d_]+/,
  // Kustomize's $(VAR), and Chainsaw's ($var)
  /\$\([A-Za-z_][\w.-]*\)|\(\$\w+\)/,
  // Helm's {{ … }} in quotes, and Backstage's ${{ … }}
  /\{\{[^{}]+\}\}/,
  // The Argo CD Vault plugin's
  /<path:[^<>]+>/,
];

const placeholder = new RegExp(FORMS.map(({ source }) => source).join("|"));

/** Stands for the value of a Secret that cannot be seen. It is also base64, which some fields demand. */
export const UNSEEN_SECRET = "hawserUnseenSecretValue0";

export function holdsPlaceholder(value: unknown): boolean {
  if (typeof value === "string") return placeholder.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsPlaceholder);
}

/** Whether the mismatch is in a text with a placeholder. It is filled in before YAML is read, so any type may result. */
export function awaitsSubstitution(object: unknown, { path, unknown }: Mismatch): boolean {
  const value = unknown ? undefined : valueAt(object, path.map(String));
  return holdsPlaceholder(path.at(-1)) || (typeof value === "string" && holdsPlaceholder(value));
}
