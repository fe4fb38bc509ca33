import { expect, test, vi } from "vitest";
import { rowOf } from "./status.ts";
import { openView } from "./view.ts";

function row(name, reason) {
  const object = { apiVersion: "mq.aws.upbound.io/v1beta2", kind: "Broker", metadata: { name } };
  return rowOf(object, { ...object, status: { conditions: [{ type: "Ready", status: "False", reason }] } });
}

function open(traits) {
  vi.stubEnv("TERM", "xterm");
  const writes: string[] = [];
  return { writes, view: openView({ write: (text) => writes.push(text), hasColors: () => false, ...traits }) };
}

test("a pipe gets a line only for what changed", () => {
  const { view, writes } = open({ isTTY: false });
  view.show([row("a", "Creating"), row("b", "Creating")]);
  view.show([row("a", "Creating"), row("b", "Unavailable")]);
  expect(writes.slice(2)).toEqual(["mq/Broker b: synced=- ready=False external-name=- waiting for: Unavailable\n"]);
});

test("a terminal with no size still gets a live table, and every row at the end", () => {
  const { view, writes } = open({ isTTY: true, columns: 0, rows: 0 });
  view.show(Array.from({ length: 40 }, (_, index) => row(`broker-${index}`, "Creating")));
  expect(writes.join("")).toMatch(/KIND[^]*and 20 more/);
  view.close();
  expect(writes.at(-1)!.match(/broker-/g)).toHaveLength(40);
});
