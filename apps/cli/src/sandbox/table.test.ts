import stringWidth from "string-width";
import { expect, test } from "vitest";
import { rowOf } from "./status.ts";
import { renderTable } from "./table.ts";

function row(name, ready, message = "") {
  const object = { apiVersion: "rds.aws.upbound.io/v1beta3", kind: "Instance", metadata: { name } };
  const conditions = [
    { type: "Synced", status: "True" },
    { type: "Ready", status: ready, reason: "Creating", message },
  ];
  return rowOf(object, { ...object, status: { conditions } });
}
const screen = { width: 100, height: 20, colour: false };

test("the table says what each resource waits for", () => {
  expect(renderTable([row("a", "True"), row("b", "False", "backing-up")], screen).split("\n")).toEqual([
    "KIND          NAME  SYNCED  READY  EXTERNAL-NAME  WAITING FOR",
    "rds/Instance  a     True    True   -",
    "rds/Instance  b     True    False  -              Creating: backing-up",
  ]);
});

test("on a small screen it fits, and keeps what still waits", () => {
  const rows = [row("a", "True"), row("b", "True"), row("c".repeat(90), "False", "待".repeat(90)), row("d", "True")];
  const lines = renderTable(rows, { width: 80, height: 4, colour: true }).split("\n");
  expect(lines).toHaveLength(4);
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  expect(lines[1]).toMatch(/ccc….*Creating: 待/);
  expect(lines[3]).toBe("… and 2 more");
});

test("a message cannot steer the terminal", () => {
  const { waitingFor } = row("a", "False", "x\x1b[2J\x9b1m\x1bP\r\n\b\u202e\x7fy");
  expect(waitingFor).toMatch(/^Creating: x[^\p{Cc}\p{Cf}]*y$/u);
});
