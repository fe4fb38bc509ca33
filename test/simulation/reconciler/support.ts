import { MINUTE, type Scenario } from "../scenario.ts";
import { noAnswer } from "../world/client.ts";
import { type KindName } from "../world/models.ts";

export const AT_REST = { attempt: undefined, creating: undefined, updating: undefined, twinSearch: undefined };
export const PAST_A_POLL = 11 * MINUTE;
export const policies = (...managementPolicies: string[]) => ({ spec: { managementPolicies } });
export const passwordSecretRef = { name: "input", namespace: "default", key: "password" };
export const published = { writeConnectionSecretToRef: { name: "output", namespace: "default" } };
export const generated = { forProvider: { autoGeneratePassword: true, passwordSecretRef }, spec: published };
export const reasons = (s: Scenario) => s.store.events.map(({ reason }) => reason);
export const creates = (s: Scenario) => s.calls.filter(({ operation }) => operation === "create");

/** What each kind's first resource is called, and the writes that make it. */
export const FIRST: Record<KindName, { id: string; writes: string[] }> = {
  Cluster: { id: "thing", writes: ["create thing"] },
  Group: { id: "thing", writes: ["create thing"] },
  Database: { id: "db-1", writes: ["create db-1", "removeToken db-1"] },
  Api: { id: "api-1", writes: ["create api-1", "removeToken api-1"] },
  Revision: { id: "thing:1", writes: ["create thing:1", "removeToken thing:1"] },
  Route: { id: "route-1", writes: ["create route-1"] },
  Setting: { id: "thing", writes: ["create thing"] },
};

/** Loses the answer to the first write to Kubernetes that mentions `text`. */
export function loseAnswerTo(s: Scenario, text: string) {
  const { options } = s.replicas[0]!.client;
  options.intercept = async ({ body }, send) => {
    if (!JSON.stringify(body).includes(text)) return send();
    options.intercept = undefined;
    await send();
    throw noAnswer();
  };
}
