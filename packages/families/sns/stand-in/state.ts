import { AwsError } from "@hawser/stand-in";

export type Attributes = Record<string, string>;

export class State {
  /** By the ARN of a topic or subscription: the attributes that moto does not keep. */
  readonly #attributes = new Map<string | undefined, Attributes>();

  attributesOf(arn: string | undefined): Attributes {
    const attributes = this.#attributes.get(arn) ?? {};
    this.#attributes.set(arn, attributes);
    return attributes;
  }

  forget(arn: string | undefined): void {
    this.#attributes.delete(arn);
  }
}

export const invalid = (what: string): AwsError =>
  new AwsError("InvalidParameterException", `Invalid parameter: ${what}`);

export function parsed(name: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch {
    throw invalid(`${name}: failed to parse JSON`);
  }
}

/** AWS reports no attribute that has been cleared, where moto reports it empty. */
export const withoutCleared = (attributes: Attributes = {}): Attributes =>
  Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== "" && value !== "{}"));
