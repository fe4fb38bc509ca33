import type { ReplicationConfiguration, ReplicationRule } from "@aws-sdk/client-ecr";
import { stableJson, type UpdateContext } from "@hawser/binding";
import type { ReplicationConfigurationTypes as Types } from "../../../generated/replication-configuration.types.ts";

export const rulesOf = (registry: Types["resource"]): ReplicationRule[] =>
  registry.replicationConfiguration?.rules ?? [];

export const hasRules = (registry: Types["resource"]): boolean => rulesOf(registry).length > 0;

const reachOf = ({ destinations = [], repositoryFilters = [] }: ReplicationRule): string =>
  stableJson([destinations, repositoryFilters].map((items) => items.map(stableJson).sort()));

/**
 * The API has no field for it, and a put replaces every rule. It stays only on a rule that is unchanged: on one that
 * reaches further it would delete images that nobody meant it to.
 */
export function keepDeleteReplication({ request, resource }: UpdateContext<Types>): void {
  for (const rule of (request.replicationConfiguration as ReplicationConfiguration).rules ?? []) {
    const { deleteReplication } = rulesOf(resource).find((live) => reachOf(live) === reachOf(rule)) ?? {};
    if (deleteReplication) rule.deleteReplication = deleteReplication;
  }
}
