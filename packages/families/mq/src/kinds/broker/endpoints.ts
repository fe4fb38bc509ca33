/** Connection keys count instances and endpoints, which AWS lists in no fixed order. */
import type { ResourceContext } from "@hawser/binding";
import type { BrokerObservation } from "../../../generated/broker.types.ts";
import type { Types } from "./hooks.ts";

/** The order that Terraform documents: ActiveMQ's five, and RabbitMQ's one. */
const SCHEMES = ["ssl", "amqp+ssl", "stomp+ssl", "mqtt+ssl", "wss", "amqps"];

function rankOf(endpoint: string): number {
  const at = SCHEMES.indexOf(endpoint.split(":")[0] ?? "");
  return at < 0 ? SCHEMES.length : at;
}

/** An instance's host name ends in its number. */
export function orderedInstances({ resource }: ResourceContext<Types>): BrokerObservation["instances"] {
  return resource.BrokerInstances?.map(({ ConsoleURL, Endpoints, IpAddress }) => ({
    ...(ConsoleURL !== undefined && { consoleUrl: ConsoleURL }),
    ...(Endpoints && { endpoints: Endpoints.toSorted().sort((a, b) => rankOf(a) - rankOf(b)) }),
    ...(IpAddress !== undefined && { ipAddress: IpAddress }),
  })).sort(({ consoleUrl: a = "" }, { consoleUrl: b = "" }) => Number(a > b) - Number(a < b));
}

export function connectionDetails({ instances = [] }: BrokerObservation): Record<string, string | undefined> {
  return Object.fromEntries(
    instances.flatMap(({ consoleUrl, ipAddress, endpoints = [] }, i) => [
      [`instance_${i}_console_url`, consoleUrl] as const,
      [`instance_${i}_ip_address`, ipAddress] as const,
      ...endpoints.map((endpoint, j) => [`instance_${i}_endpoint_${j}`, endpoint] as const),
    ]),
  );
}
