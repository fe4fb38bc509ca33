import { expect, onTestFinished, test, vi } from "vitest";
import { pagesOf } from "./pages.ts";

const MIB = "x".repeat(2 ** 20);

function listing(length: number, pageAt: (index: number) => object = () => ({})) {
  let index = 0;
  return pagesOf("next", () => Promise.resolve({ next: ++index < length ? `t${index}` : "", ...pageAt(index) }));
}

async function count(pages: AsyncGenerator) {
  let read = 0;
  while (!(await pages.next()).done) read++;
  return read;
}

test("a long listing is read to its end", async () => {
  expect(await count(listing(10_000))).toBe(10_000);
});

test("a listing that goes round in a circle fails", async () => {
  await expect(count(listing(9, (index) => (index < 9 ? { next: `t${index % 3}` } : {})))).rejects.toThrow("repeats");
});

test("a listing of too many pages fails", async () => {
  await expect(count(listing(10_001))).rejects.toThrow("10000 pages");
});

test.each([
  ["text", [MIB]],
  ["empty items", Array(20_000).fill({})],
])("a listing of too much %s fails", async (_, items) => {
  await expect(count(listing(100, () => ({ items })))).rejects.toThrow("64 MiB");
});

test("a listing that drags on fails", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  await expect(count(listing(100, () => (vi.advanceTimersByTime(20_000), {})))).rejects.toThrow("30 minutes");
});

test("large listings share a limit, which spares small ones and is freed when they end", async () => {
  const large = () => listing(50, () => ({ items: [MIB] }));
  const open = Array.from({ length: 6 }, large);
  for (const pages of open) for (let page = 0; page < 43; page++) await pages.next();
  await expect(count(large())).rejects.toThrow("256 MiB");
  expect(await count(listing(100))).toBe(100);
  for (const pages of open) await pages.return(undefined);
  expect(await count(large())).toBe(50);
});
