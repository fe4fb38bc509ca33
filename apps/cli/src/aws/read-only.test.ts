import { expect, test } from "vitest";
import { familyNames, loadFamily } from "../catalogue.ts";
import { ReadOnlyConnector } from "./read-only.ts";

test.for(familyNames)("no write of %s gets as far as a request", async (name) => {
  const family = await loadFamily(name);
  const sent: string[] = [];
  class Client {
    config = {};
    send(command: object) {
      sent.push(command.constructor.name.replace(/Command$/, ""));
      return Promise.resolve({});
    }
  }
  const spec = {
    credentials: { source: "None" as const },
    endpoint: { url: { type: "Static" as const, static: "http://127.0.0.1:1" } },
  };
  const ambient = { spec, readSecret: () => Promise.resolve(""), region: undefined };
  const connector = new ReadOnlyConnector({ name, sdk: { ...family.sdk, Client } }, ambient);
  const session = await connector.connect({ region: "us-east-1" });

  const reads = new Set(family.kinds.map(({ table }) => table.read.name));
  const writes = family.kinds.flatMap(({ table: { create, read, update, delete: remove, tags } }) => {
    // A kind that only waits has its read for a create.
    const creates = Object.values(create).filter((call) => call.name !== read.name);
    return [...creates, update, remove, tags?.add, tags?.remove].flatMap((call) => call?.name ?? []);
  });
  for (const write of writes) {
    await expect(session.call(write, {}, { repeatable: true })).rejects.toMatchObject({ code: "UnknownOperation" });
  }
  for (const read of reads) await session.call(read, {}, { repeatable: true });
  expect(sent).toHaveLength(reads.size);
  connector.close();
});
