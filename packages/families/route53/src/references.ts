/** A create's `CallerReference` carries its token. */
import type { Fields } from "@hawser/runtime";
import { byHook, createOnly, type PassingRefusal, writeOnly } from "@hawser/binding";

export const foundByReference = { token: "reference", idempotencyToken: "CallerReference" } as const;

/** The first create has landed since we looked, or what it made has been deleted and the token must run out. */
export const spentReference = (code: string): PassingRefusal => ({ code, for: "an earlier create to show" });

export const referenceName = { create: byHook, read: writeOnly, update: createOnly };

export function putReferenceName(request: Fields, name: string | undefined): void {
  if (name !== undefined) request.CallerReference = `${name}-${String(request.CallerReference)}`;
}
