import { type Api, ApiGatewayV2, type Integration, type Route } from "@aws-sdk/client-apigatewayv2";
import type { Scope } from "../account.ts";
import { AwsError } from "../errors.ts";
import { isVisible, type Lagging } from "../lag.ts";
import { page } from "../paging.ts";
import type { Tags } from "../tags.ts";

export interface Entry<Members> extends Lagging {
  id: string;
  /** moto's answer to the create, with every member accepted since laid over it. */
  members: Members;
}

export interface ApiEntry extends Entry<Api> {
  tags: Tags;
  integrations: Map<string, Entry<Integration>>;
  routes: Map<string, Entry<Route>>;
}

export const badRequest = (message: string): AwsError => new AwsError("BadRequestException", message);

export function find<T extends Lagging>(
  entries: Map<string, T>,
  kind: string,
  id: string,
  purpose: "read" | "write",
): T {
  const entry = entries.get(id);
  if (entry !== undefined && (purpose === "write" || isVisible(entry))) return entry;
  throw new AwsError("NotFoundException", `Invalid ${kind} identifier specified ${id}`);
}

export interface Listing {
  MaxResults?: string;
  NextToken?: string;
}

const pageSizes = { least: 1, most: 2 ** 31 - 1, usual: 25, errorCode: "BadRequestException" };

export function list<T extends Entry<unknown>, View>(
  entries: Map<string, T>,
  { MaxResults, NextToken }: Listing,
  view: (entry: T) => View,
): { Items: View[]; NextToken: string | undefined } {
  const request = { token: NextToken, size: MaxResults === undefined ? undefined : Number(MaxResults) };
  const { items, next } = page([...entries.values()].filter(isVisible), ({ id }) => id, pageSizes, request);
  return { Items: items.map(view), NextToken: next };
}

/** Lays `changes` over `current`. An empty string removes what it names, be that a member or a map's key. */
export function patched<T extends object>(current: T | undefined, changes: Partial<T> | undefined): T {
  return Object.fromEntries(Object.entries({ ...current, ...changes }).filter(([, value]) => value !== "")) as T;
}

export function unlessEmpty<T extends object>(collection: T | undefined): T | undefined {
  return Object.keys(collection ?? {}).length === 0 ? undefined : collection;
}

export function checkDescription(description = ""): void {
  if (description.length > 1024) throw badRequest("A description holds at most 1024 characters.");
}

export class GatewayState {
  readonly scope: Scope;
  readonly apis = new Map<string, ApiEntry>();

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get moto(): ApiGatewayV2 {
    return this.scope.account.moto.client(ApiGatewayV2, "apigateway", this.scope.region);
  }

  api(id: string, purpose: "read" | "write" = "write"): ApiEntry {
    return find(this.apis, "API", id, purpose);
  }

  entry<Members>(id: string, members: Members): Entry<Members> {
    return { id, members, lag: this.scope.account.clock.start("readLag") };
  }
}
