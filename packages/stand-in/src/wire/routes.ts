/** Finds a REST request's operation from its method, path, query and headers. */
import type { NormalizedSchema } from "@smithy/core/schema";
import type { Model, Operation } from "./model.ts";
import type { WireRequest } from "./protocol.ts";
import { requiredMembersOf } from "./validation.ts";

export interface Route {
  operation: Operation;
  method: string;
  path: RegExp;
  /** The length of its path without the labels. */
  literalLength: number;
  query: [string, string][];
  required: NormalizedSchema[];
}

export function splitUrl({ url }: WireRequest): { path: string; query: URLSearchParams } {
  const [, path = "", query] = /^([^?]*)(.*)$/s.exec(url) ?? [];
  return { path, query: new URLSearchParams(query) };
}

function routeOf(operation: Operation): Route {
  const [method = "", template = ""] = operation.http ?? [];
  const [ownPath = "", query] = template.split("?");
  const required = requiredMembersOf(operation.input);
  // A label that the template lacks, such as a bucket, belongs in the host name. At an IP address it leads the path.
  const leading = required
    .filter((member) => member.getMergedTraits().httpLabel && !ownPath.includes(`{${member.getMemberName()}`))
    .map((member) => `/{${member.getMemberName()}}`);
  const path = (leading.join("") + ownPath).replace(/\/$/, "");
  const pattern = path.replace(/\{(\w+)\+\}/g, "(?<$1>.+)").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  return {
    operation,
    method,
    path: new RegExp(`^${pattern}/?$`),
    literalLength: path.replace(/\{.*?\}/g, "").length,
    // Only some clients send `x-id`.
    query: [...new URLSearchParams(query)].filter(([key]) => key !== "x-id"),
    required: required.filter((member) => member.getMergedTraits().httpQuery ?? member.getMergedTraits().httpHeader),
  };
}

export const routesOf = (model: Model): Route[] => [...model.operations.values()].map(routeOf);

/** Of the routes that fit, the one that misses the fewest required members, and then the most specific. */
export function findRoute(routes: Route[], request: WireRequest): Route | undefined {
  const { path, query } = splitUrl(request);
  const isSent = (member: NormalizedSchema): boolean => {
    const { httpQuery, httpHeader = "" } = member.getMergedTraits();
    return httpQuery === undefined ? request.headers[httpHeader.toLowerCase()] !== undefined : query.has(httpQuery);
  };
  const missing = ({ required }: Route): number => required.filter((member) => !isSent(member)).length;
  const fitting = routes
    .filter((route) => route.method === request.method && route.path.test(path))
    .filter((route) => route.query.every(([key, value]) => query.get(key) === value))
    .sort(
      (a, b) =>
        b.query.length - a.query.length ||
        missing(a) - missing(b) ||
        b.required.length - a.required.length ||
        b.literalLength - a.literalLength,
    );
  return fitting.find(({ operation }) => operation.name === query.get("x-id")) ?? fitting[0];
}
