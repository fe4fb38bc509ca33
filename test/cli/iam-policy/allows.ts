import type { Policy } from "../../../apps/cli/src/iam-policy/policy.ts";

export function allows({ Statement }: Policy, action: string, resource: string) {
  const matches = (pattern: string) =>
    new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`).test(resource);
  return Statement.some(
    ({ Action, Resource, Condition }) => !Condition && Action.includes(action) && Resource.some(matches),
  );
}
