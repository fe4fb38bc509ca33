/** Speaks the services' wire protocols on loopback, so that the SDK parses each recording as it would AWS's answer. */
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { standInServices } from "@hawser/sandbox";
import { AwsError, type Operation, Services, type WireResponse } from "@hawser/stand-in";
import type { NormalizedSchema } from "@smithy/core/schema";
import type { Ambient } from "../../../../apps/cli/src/aws/ambient.ts";
import { membersOf } from "./descriptions.ts";

/** Gives a response as botocore parses it, or throws the stand-in's AwsError. */
export type Answerer = (operation: Operation, input: any) => object;

/** The recordings have this in place of every account's id. */
const ACCOUNT = "123456789012";

/** JSON has times as text. Some recordings have a word in place of each. */
function withDates(schema: NormalizedSchema, value: any): unknown {
  if (value === null || value === undefined) return undefined;
  if (schema.isTimestampSchema()) return Number.isNaN(Number(new Date(value))) ? undefined : new Date(value);
  if (schema.isListSchema()) return value.map((item: unknown) => withDates(schema.getValueSchema(), item));
  if (!schema.isStructSchema()) return value;
  return Object.fromEntries([...membersOf(schema)].map(([name, member]) => [name, withDates(member, value[name])]));
}

export class ReplayServer {
  readonly services = new Services(standInServices);
  readonly #answerers = new Map<string, Answerer>();
  readonly #server = createServer((incoming, outgoing) => {
    this.#answer(incoming).then(
      ({ status, headers, body }) => outgoing.writeHead(status, headers).end(body),
      (error: unknown) => outgoing.destroy(error as Error),
    );
  });

  static async start() {
    const replay = new ReplayServer();
    await once(replay.#server.listen(0, "127.0.0.1"), "listening");
    return replay;
  }

  /** Settings whose dummy key leads to `answerer`, for every service and for STS. */
  open(answerer: Answerer): Ambient {
    const key = `AKIDREPLAY${this.#answerers.size}`;
    this.#answerers.set(key, answerer);
    const { port } = this.#server.address() as AddressInfo;
    return {
      spec: {
        credentials: { source: "Secret", secretRef: { name: "replay", key: "keys" } },
        endpoint: { url: { type: "Static", static: `http://127.0.0.1:${port}` } },
      },
      readSecret: () => Promise.resolve(`[default]\naws_access_key_id = ${key}\naws_secret_access_key = dummy\n`),
      region: undefined,
    };
  }

  async stop() {
    this.#server.closeAllConnections();
    await once(this.#server.close(), "close");
  }

  async #answer(incoming: IncomingMessage): Promise<WireResponse> {
    const { method = "GET", url = "/", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    const { service, accessKeyId } = (await this.services.identifyCaller(request))!;
    const { protocol } = service;
    const operation = protocol.operationOf(request)!;
    if (operation.name === "GetCallerIdentity") {
      return protocol.encode(operation, { Account: ACCOUNT, Arn: `arn:aws:iam::${ACCOUNT}:user/replay` });
    }
    try {
      const output = this.#answerers.get(accessKeyId)!(operation, await protocol.decode(operation, request));
      return protocol.encode(operation, withDates(operation.output, output) as object);
    } catch (error) {
      return protocol.encodeError(error instanceof AwsError ? error : new AwsError("ReplayFailure", String(error)));
    }
  }
}
