import { expect, it } from "vitest";
import { AnswerRoom } from "./answer-room.ts";

function setUp() {
  const room = new AnswerRoom(100);
  const evicted: string[] = [];
  const hold = (endpoint: string, bytes: number) => {
    const space = room.enter(endpoint, () => evicted.push(`${endpoint} ${bytes}`));
    space.take(bytes);
    return space;
  };
  return { hold, evicted };
}

it("evicts from the endpoint that holds the most, though another's answer is larger and came last", () => {
  const { hold, evicted } = setUp();
  for (const bytes of [20, 25, 20]) hold("tenant", bytes);
  hold("aws", 40);
  expect(evicted).toEqual(["tenant 25"]);
});

it("is no larger for many endpoints", () => {
  const { hold, evicted } = setUp();
  for (const endpoint of "abcde") hold(endpoint, 40);
  expect(evicted).toHaveLength(3);
});

it("frees an answer's space once, whether it ended or was evicted", () => {
  const { hold, evicted } = setUp();
  hold("a", 100).release();
  const late = hold("a", 101);
  late.take(50);
  late.release();
  hold("a", 100);
  expect(evicted).toEqual(["a 101"]);
  hold("a", 1);
  expect(evicted).toEqual(["a 101", "a 100"]);
});
