import type { Resource } from "@hawser/stand-in";
import type { Broker, MqState } from "./state.ts";

function usersOf({ engine, users }: Broker): Resource[] {
  // RabbitMQ's first user is not a resource of the MQ API.
  return [...users]
    .filter(([, { next }]) => engine === "ActiveMQ" && next !== "deleted")
    .map(([name]) => ({ service: "mq", kind: "User", id: name, name, tags: {} }));
}

export function inventoryOf(mq: MqState): Resource[] {
  const brokers = mq.brokers();
  return [
    ...brokers.map(({ id, name, tags }): Resource => ({ service: "mq", kind: "Broker", id, name, tags })),
    ...brokers.flatMap(usersOf),
    ...[...mq.configurations.values()]
      .filter(({ automatic }) => !automatic)
      .map(({ id, name, tags }): Resource => ({ service: "mq", kind: "Configuration", id, name, tags })),
  ];
}
