import type { Api, ApiGatewayV2, DomainName, Integration, Route } from "@aws-sdk/client-apigatewayv2";
import { AwsError, isVisible, type Lagging, page, type Scope, type Wait } from "@hawser/stand-in";
import type { ApiMappingMembers } from "./api-mappings.ts";
import type { AuthorizerMembers } from "./authorizers.ts";
import type { DeploymentMembers } from "./deployments.ts";
import type { ModelMembers } from "./models.ts";
import type { IntegrationResponseMembers, RouteResponseMembers } from "./responses.ts";
import type { StageMembers } from "./stages.ts";
import type { VpcLinkMembers } from "./vpc-links.ts";
import type facts from "./service.json";

export type Duration = keyof typeof facts.durations | "readLag";

export type Purpose = "read" | "write";

export interface Entry<Members> extends Lagging {
  id: string;
  /** moto's answer to the create, with every member accepted since laid over it. */
  members: Members;
  /** Runs while its status is a transitional one. */
  settling?: Wait;
  /** Runs from its delete until it is gone. */
  leaving?: Wait;
}

type Entries<Members> = Map<string, Entry<Members>>;

export interface ApiEntry extends Entry<Api> {
  integrations: Map<string, Entry<Integration> & { responses: Entries<IntegrationResponseMembers> }>;
  routes: Map<string, Entry<Route> & { responses: Entries<RouteResponseMembers> }>;
  authorizers: Entries<AuthorizerMembers>;
  deployments: Entries<DeploymentMembers>;
  models: Entries<ModelMembers>;
  stages: Entries<StageMembers>;
}

export const badRequest = (message: string): AwsError => new AwsError("BadRequestException", message);
export const conflict = (message: string): AwsError => new AwsError("ConflictException", message);
export const notFound = (message: string): AwsError => new AwsError("NotFoundException", message);

export function membersOf<Members>(entries: Entries<Members>): Members[] {
  return [...entries.values()].map(({ members }) => members);
}

export function isSettling({ settling }: Entry<unknown>): boolean {
  return settling?.isOver() === false;
}

export function requireWebSocket({ members }: ApiEntry, feature: string): void {
  if (members.ProtocolType !== "WEBSOCKET") throw badRequest(`Only WebSocket APIs have ${feature}.`);
}

export function checkName(name = ""): void {
  if (name === "" || name.length > 128) throw badRequest("Name needs 1 to 128 characters.");
}

export function find<T extends Lagging>(entries: Map<string, T>, kind: string, id: string, purpose: Purpose): T {
  const entry = entries.get(id);
  if (entry !== undefined && (purpose === "write" || isVisible(entry))) return entry;
  throw notFound(`Invalid ${kind} identifier specified ${id}`);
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
  readonly apisBeingWritten = new Set<string>();
  readonly domainNames: Entries<DomainName> = new Map();
  private readonly mappingsByDomain = new Map<string, Entries<ApiMappingMembers>>();
  private readonly links: Entries<VpcLinkMembers> = new Map();

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get moto(): ApiGatewayV2 {
    return this.scope.account.motoClient("apigatewayv2", this.scope.region) as ApiGatewayV2;
  }

  api(id: string, purpose: Purpose = "write"): ApiEntry {
    return find(this.apis, "API", id, purpose);
  }

  get vpcLinks(): Entries<VpcLinkMembers> {
    for (const { id, leaving } of this.links.values()) if (leaving?.isOver()) this.links.delete(id);
    return this.links;
  }

  mappingsOf(domainName: string): Entries<ApiMappingMembers> {
    const mappings = this.mappingsByDomain.get(domainName) ?? new Map<string, Entry<ApiMappingMembers>>();
    this.mappingsByDomain.set(domainName, mappings);
    return mappings;
  }

  mappingsTo(apiId: string): ApiMappingMembers[] {
    return [...this.mappingsByDomain.values()].flatMap(membersOf).filter(({ ApiId }) => ApiId === apiId);
  }

  wait(duration: Duration): Wait {
    return this.scope.account.clock.start(duration);
  }

  entry<Members>(id: string, members: Members): Entry<Members> {
    return { id, members, lag: this.wait("readLag") };
  }
}
