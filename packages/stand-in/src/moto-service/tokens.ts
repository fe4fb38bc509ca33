import { isDeepStrictEqual } from "node:util";
import type { Call } from "../calls.ts";
import { AwsError } from "../errors.ts";
import { Replay } from "../service.ts";
import type { Operation } from "../wire/model.ts";
import type { Entry } from "./inventory.ts";

export function tokenMemberOf({ input }: Operation): string | undefined {
  if (!input.isStructSchema()) return undefined;
  return [...input.structIterator()].find(([, member]) => member.isIdempotencyToken())?.[0];
}

interface Use {
  call: Call;
  token: string;
  output: object;
  created: Entry[];
}

/** The writes that carried an idempotency token, which moto mostly ignores. A token lasts as long as what it made. */
export class Tokens {
  private uses: Use[] = [];

  /** `mismatch` is the error for a token that comes back with other input. Without it, that is a new request. */
  replay({ operation, input }: Call, token: string, live: Entry[], mismatch?: string): Replay<object> | undefined {
    const alive = new Set(live);
    this.uses = this.uses.filter(({ created }) => created.every((entry) => alive.has(entry)));
    const earlier = this.uses.filter((use) => use.token === token && use.call.operation === operation);
    const same = earlier.find(({ call }) => isDeepStrictEqual(call.input, input));
    if (same !== undefined) return new Replay(same.output);
    if (earlier.length === 0 || mismatch === undefined) return undefined;
    throw new AwsError(mismatch, "The token has been used with other parameters.");
  }

  record(use: Use): void {
    this.uses.push(use);
  }
}
