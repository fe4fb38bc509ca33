import type { SharedResource } from "@aws-sdk/client-mq";
import { exact, type UpdateContext } from "@hawser/binding";
import { asFields, Refusal } from "@hawser/runtime";
import type { BrokerObservation, BrokerParameters, BrokerTypes } from "../../../generated/broker.types.ts";

/** What the read adds to AWS's description. */
interface Extras {
  users?: BrokerObservation["user"];
  heldByUserObjects?: string[];
  shared?: SharedResource[] | undefined;
  /** Of the broker's configuration, when the spec names no revision. */
  latestRevision?: number | undefined;
}

export type Types = BrokerTypes & { resource: Extras };

export const isRabbit = (engineType: string | undefined): boolean => engineType?.toUpperCase() === "RABBITMQ";

/** AWS reports some settings of a RabbitMQ broker that it would refuse to be sent. */
export const unlessRabbit = ({ engineType }: BrokerParameters): boolean => !isRabbit(engineType);

/** RabbitMQ has no audit log, and refuses even to have it switched off. */
export function withoutRabbitAudit(parameters: BrokerParameters): BrokerParameters {
  const { engineType, logs } = parameters;
  if (!isRabbit(engineType) || logs?.audit === undefined) return parameters;
  if (logs.audit === "true") throw new Refusal('logs.audit cannot be "true": RabbitMQ has no audit log');
  return { ...parameters, logs: { general: logs.general ?? false } };
}

/** A log that AWS does not mention is off. */
export const sameAudit = exact((want: unknown, have: unknown): boolean => want === (have ?? "false"));

/** A log that the request does not mention may stay on, so each is named. */
export function everyLog({ request, resource }: UpdateContext<Types>): void {
  const logs = asFields(request.Logs);
  logs.General ??= false;
  if (!isRabbit(resource.EngineType)) logs.Audit ??= false;
  else if (logs.Audit === false) delete logs.Audit;
}

/** The state says only that something must be done. */
export const requiredActions = ({ ActionsRequired = [] }: Types["resource"]): string[] =>
  ActionsRequired.map(
    ({ ActionRequiredCode = "", ActionRequiredInfo = "" }) =>
      `AWS requires action: ${ActionRequiredCode}: ${ActionRequiredInfo}`,
  ).sort();
