/** The create token on a resource: a tag, or a marker at the end of a text field. */
import { asText, type Fields, Refusal } from "@hawser/runtime";
import type { KindConfig } from "../config/config.ts";
import { asTags, TOKEN_TAG } from "./tags.ts";

const MARKER = / ?\[hawser:([0-9a-f]{32})\]$/;
/** What most descriptions hold. Text cut to make room is restored after the create, as drift. */
const MAX_TEXT = 1024;
const MAX_TAGS = 50;

function withTokenTag(parameters: Fields, token: string): Fields {
  const tags = { ...asTags(parameters.tags), [TOKEN_TAG]: token };
  const excess = Object.keys(tags).length - MAX_TAGS;
  if (excess <= 0) return { ...parameters, tags };
  throw new Refusal(
    `tags has ${excess} too many: AWS allows ${MAX_TAGS}, which include Crossplane's, any default tags and, ` +
      `during the create, ${TOKEN_TAG}. One more fits once the resource is Ready`,
  );
}

export function withToken({ token: carrier }: KindConfig, parameters: Fields, token: string): Fields {
  if (carrier === "tag") return withTokenTag(parameters, token);
  if (typeof carrier !== "object") return parameters;
  const marker = `[hawser:${token}]`;
  const text = asText(parameters[carrier.field])?.slice(0, (carrier.maxLength ?? MAX_TEXT) - marker.length - 1);
  return { ...parameters, [carrier.field]: text === undefined ? marker : `${text} ${marker}` };
}

/** Marked, since other tools' references may be as many hex digits. The mark is short, since the room is. */
export const asReference = (token: string): string => `hw-${token}`;

/** The token that ends a create's reference. The kind's create hook may have put a name before it. */
export const tokenInReference = (reference: unknown): string | undefined =>
  /hw-([0-9a-f]{32})$/.exec(asText(reference) ?? "")?.[1];

/** Takes the token out of observed values, so that it reaches no status and no spec. */
export function extractToken({ token: carrier }: KindConfig, values: Fields): { values: Fields; token?: string } {
  if (typeof carrier === "object") {
    const text = asText(values[carrier.field]) ?? "";
    const token = MARKER.exec(text)?.[1];
    return token ? { token, values: { ...values, [carrier.field]: asText(text.replace(MARKER, "")) } } : { values };
  }
  const { [TOKEN_TAG]: token, ...tags } = asTags(values.tags);
  return token === undefined ? { values } : { token, values: { ...values, tags } };
}
