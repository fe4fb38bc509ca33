import type { AnyObject } from "@hawser/kube";
import { asFields } from "@hawser/runtime";
import type { Mismatch } from "../manifests/schema-check.ts";

const label = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const subdomain = `${label}(\\.${label})*`;
const word = "[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";

const namePattern = new RegExp(`^(?=.{1,253}$)${subdomain}$`);
const namespacePattern = new RegExp(`^(?=.{1,63}$)${label}$`);
const keyPattern = new RegExp(`^(?=.{1,317}$)(${subdomain}/)?${word}$`);
const valuePattern = new RegExp(`^(${word})?$`);

export const isNamespace = (name: string): boolean => namespacePattern.test(name);

/** The API server's rules for the names, labels and annotations of a custom resource. */
export function* checkMetadata({ metadata }: AnyObject, generatedName = false): Generator<Mismatch> {
  const ends = "that start and end with a letter or digit";
  if (!namePattern.test(metadata.name)) {
    const field = generatedName ? "generateName" : "name";
    const message = `metadata.${field} must be up to 253 lower-case letters, digits, dashes and dots ${ends}`;
    yield { path: ["metadata", field], message };
  }
  if (metadata.namespace && !isNamespace(metadata.namespace)) {
    const message = `metadata.namespace must be up to 63 lower-case letters, digits and dashes ${ends}`;
    yield { path: ["metadata", "namespace"], message };
  }
  const form = `up to 63 letters, digits, dashes, underscores and dots ${ends}`;
  for (const section of ["labels", "annotations"] as const) {
    for (const [key, value] of Object.entries(asFields(metadata[section]))) {
      const path = ["metadata", section, key];
      if (!keyPattern.test(section === "labels" ? key : key.toLowerCase())) {
        yield { path, message: `the key of ${path.join(".")} must be, after any domain and slash, ${form}` };
      } else if (section === "labels" && typeof value === "string" && !valuePattern.test(value)) {
        yield { path, message: `${path.join(".")} must be ${form}` };
      }
    }
  }
}
