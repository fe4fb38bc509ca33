import { isRead } from "@hawser/aws";
import type { BoundKind, Family } from "@hawser/binding";
import { apiGatewayCall, apiGatewayTagging } from "./api-gateway.ts";
import { dependenciesOf } from "./dependencies.ts";
import { capitalised, type Condition, type Grant, type Limits } from "./grant.ts";

export interface PolicyOptions extends Limits {
  readOnly?: boolean;
  /** By family, operations to allow besides those of the kinds. */
  alsoCalled?: Record<string, string[]>;
}

export interface Statement {
  Sid: string;
  Effect: "Allow";
  Action: string[];
  Resource: string[];
  Condition?: Condition;
}

export interface Policy {
  Version: string;
  Statement: Statement[];
}

/** Every operation that a kind can call. A bulk read is its read or its list call. */
function operationsOf({ config, table }: BoundKind): string[] {
  const { create, read, list, update, tags } = table;
  const calls = [...Object.values(create), read, list, update, table.delete, tags?.add, tags?.remove, tags?.list];
  return [...calls.flatMap((call) => call?.name ?? []), ...(config.uses ?? [])];
}

function grantsFor(family: Family, { readOnly, alsoCalled, ...limits }: PolicyOptions): Grant[] {
  const { name, kinds } = family;
  const byVerb = name === "apigatewayv2";
  const operations = [...kinds.flatMap(operationsOf), ...(alsoCalled?.[name] ?? [])].filter(
    (operation) => !readOnly || isRead(operation),
  );
  return [
    ...operations.map((operation) =>
      byVerb ? apiGatewayCall(family, operation) : { sid: capitalised(name), actions: [`${name}:${operation}`] },
    ),
    ...(byVerb && !readOnly ? kinds.flatMap((kind) => apiGatewayTagging(family, kind)) : []),
    ...operations.flatMap((operation) => dependenciesOf(name, operation, limits)),
  ];
}

/** The policy for the kinds that each family is given with. */
export function policyFor(families: readonly Family[], options: PolicyOptions = {}): Policy {
  const identity: Grant = { sid: "Identity", actions: ["sts:GetCallerIdentity"] };
  const grants = [...families.flatMap((family) => grantsFor(family, options)), identity];
  const distinct = (texts: string[]): string[] => [...new Set(texts)].sort();
  const statements = [...new Set(grants.map(({ sid }) => sid))].map((Sid): Statement => {
    const members = grants.filter(({ sid }) => sid === Sid);
    return {
      Sid,
      Effect: "Allow",
      Action: distinct(members.flatMap(({ actions }) => actions)),
      Resource: withoutCovered(distinct(members.flatMap(({ resources = ["*"] }) => resources))),
      Condition: members[0]?.condition,
    };
  });
  return { Version: "2012-10-17", Statement: statements };
}

/** IAM's `*` matches slashes too, so `/apis/*` says all that a path below it would. */
function withoutCovered(arns: string[]): string[] {
  const covers = (wide: string, arn: string): boolean =>
    wide !== arn && wide.endsWith("*") && arn.startsWith(wide.slice(0, -1));
  return arns.filter((arn) => !arns.some((wide) => covers(wide, arn)));
}
