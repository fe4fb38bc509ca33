import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { borrowServer } from "./spares.ts";

function lender(clear = () => Promise.resolve()) {
  const name = randomUUID();
  const started: any[] = [];
  const start = () => {
    started.push({ id: started.length, clear: vi.fn(clear), stop: vi.fn(() => Promise.resolve()) });
    return Promise.resolve(started.at(-1));
  };
  return { started, borrow: () => borrowServer(name, start) };
}

test("the next user gets the same server, cleared, and a second stop does not take it away again", async () => {
  const { started, borrow } = lender();
  const first = await borrow();
  await first.stop();
  expect((await borrow()).id).toBe(0);
  await first.stop();
  expect(started[0].clear).toHaveBeenCalledOnce();
  expect((await borrow()).id).toBe(1);
});

test("two users at once get a server each, and only one is kept", async () => {
  const { started, borrow } = lender();
  for (const server of [await borrow(), await borrow()]) await server.stop();
  expect(started.map(({ stop }) => stop.mock.calls.length)).toEqual([0, 1]);
});

test("a server that cannot be cleared is stopped", async () => {
  const { started, borrow } = lender(() => Promise.reject(new Error("it has crashed")));
  await (await borrow()).stop();
  expect(started[0].stop).toHaveBeenCalledOnce();
  expect((await borrow()).id).toBe(1);
});
