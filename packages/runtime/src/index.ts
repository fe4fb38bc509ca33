export * from "./accounting/index.ts";
export * from "./clock.ts";
export * from "./cluster/index.ts";
export * from "./duration.ts";
export * from "./host/index.ts";
export * from "./json.ts";
export { dryRun, type DryRun, type Surroundings } from "./managed/reconcile/dry-run.ts";
export { configGroup, familyGroup, resourceOf } from "./managed/groups.ts";
export * from "./managed/kind.ts";
export * from "./managed/object.ts";
export { fingerprintOf } from "./managed/inputs/secret-inputs.ts";
export { type SecretSource, secretSourcesOf } from "./managed/inputs/secret-sources.ts";
export * from "./managed/ownership/password-takers.ts";
export { CONNECTION_SECRET } from "./managed/status/connection.ts";
export { isPaused, policiesOf } from "./managed/policies.ts";
export {
  isAtRest,
  ownerOf,
  peerRecord,
  readRecord,
  type ResourceRecord,
  writeRecord,
} from "./managed/ownership/record.ts";
export { accountIn, accountOfPeer, isAhead, rankOf, stakesOf } from "./managed/ownership/claims.ts";
export { managedWorkload } from "./managed/controller/workload.ts";
export * from "./token-bucket.ts";
