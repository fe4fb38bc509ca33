/** What the mapper does so that one refused change holds back no other. */
import { AwsError, isRead } from "@hawser/aws";
import { type Fields, refusalOf } from "@hawser/runtime";
import type { AnyKind, Context } from "../config/config.ts";
import { stableJson } from "../table/json-document.ts";
import type { Found, ObjectSession } from "./object-session.ts";

const writesAfter = new WeakMap<Found, Map<string, Promise<Fields>>>();

/** An update is tried again in parts, all from one read. A write that an earlier part made is not made twice. */
export async function contextFor(aws: ObjectSession, found: Found): Promise<Context<AnyKind>> {
  const context = await aws.contextAt(found.place);
  const writes = writesAfter.get(found) ?? new Map<string, Promise<Fields>>();
  writesAfter.set(found, writes);
  return {
    ...context,
    call(operation, input, options) {
      if (isRead(operation)) return context.call(operation, input, options);
      const key = stableJson([operation, input, options ?? {}]);
      const answer = writes.get(key) ?? context.call(operation, input, options);
      writes.set(key, answer);
      return answer;
    },
  };
}

/**
 * For the items of one field, such as tags. Sends all of them, and if AWS refuses that, each alone. Throws the first
 * refusal, with the names of the items that were refused.
 */
export async function sendEach<T>(
  items: T[],
  send: (items: T[]) => Promise<unknown>,
  nameOf: (item: T) => string,
): Promise<void> {
  const refusalFor = (part: T[]): Promise<AwsError | undefined> =>
    send(part).then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof AwsError && ["value", "other"].includes(refusalOf(error) ?? "")) return error;
        throw error;
      },
    );

  const whole = items.length > 0 ? await refusalFor(items) : undefined;
  if (!whole) return;
  const refused = new Map<T, AwsError>();
  for (const item of items) {
    const error = items.length === 1 ? whole : await refusalFor([item]);
    if (error) refused.set(item, error);
  }
  const [first] = refused.values();
  if (first) throw first.with({ detail: `${[...refused.keys()].map(nameOf).join(", ")}: ${first.detail}` });
}
