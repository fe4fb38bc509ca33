import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout } from "node:timers/promises";
import { ServiceException } from "@smithy/core/client";
import type { Scope } from "./account.ts";
import type { Accounts } from "./accounts.ts";
import { type Call, isMutating } from "./calls.ts";
import { AwsError, notImplemented } from "./errors.ts";
import { Faults, type Interruption } from "./faults.ts";
import { callMoto } from "./moto-service/context.ts";
import { leaveToMoto, Replay, type Service } from "./service.ts";
import { refusalOfCredentials } from "./sts/sessions.ts";
import { bytesOf, readRequest } from "./wire/body.ts";
import { enumMembersOf } from "./wire/enums.ts";
import type { Operation } from "./wire/model.ts";
import type { Protocol, WireRequest, WireResponse } from "./wire/protocol.ts";
import { flawInValue } from "./wire/validation.ts";

interface Exchange extends Interruption {
  request: WireRequest;
  protocol: Protocol;
  operation: Operation;
  scope: Scope;
}

function asAwsError(error: unknown): AwsError {
  if (error instanceof AwsError) return error;
  if (error instanceof ServiceException) return new AwsError(error.name, error.message, error.$metadata.httpStatusCode);
  return new AwsError("StandInFailure", error instanceof Error ? (error.stack ?? error.message) : String(error), 500);
}

function invalidInput({ errors }: Service, message: string): AwsError {
  return new AwsError(errors.invalidInput.code, message, errors.invalidInput.status);
}

function validate({ service, protocol, operation, request, call }: Exchange): void {
  const enums = { members: enumMembersOf(service.sdkName), tolerates: service.toleratesEnumValue };
  const flaw = flawInValue(operation.input, call.input, enums);
  if (flaw !== undefined) throw invalidInput(service, flaw);
  const unknown = protocol.unknownMember(operation, request);
  if (unknown !== undefined) throw invalidInput(service, `${operation.name} has no member ${unknown}.`);
}

async function carryOut(exchange: Exchange): Promise<WireResponse> {
  const { service, protocol, operation, request, scope, call } = exchange;
  try {
    validate(exchange);
    const mend = service.mends[operation.name];
    // Mends keep parts of their input, and the log must go on showing what was sent.
    let answer = mend === undefined ? leaveToMoto : await mend(scope, structuredClone(call.input) as never, call);
    // moto knows the account by another id, and only in text can the one be swapped for the other.
    if (answer === leaveToMoto && protocol !== service.protocol)
      answer = await callMoto(scope.account.motoClient(service.name, scope.region), operation.name, call.input);
    if (answer === leaveToMoto) {
      const response = await scope.account.moto.forward(service.signingName, scope.region, request);
      call.accepted = response.status < 300;
      return response;
    }
    call.accepted = !(answer instanceof Replay);
    return protocol.encode(operation, answer instanceof Replay ? (answer.output as object) : answer);
  } catch (error) {
    return protocol.encodeError(asAwsError(error));
  }
}

function send(outgoing: ServerResponse, { status, headers, ...body }: WireResponse): void {
  const content = bytesOf(body);
  // The answer to a HEAD gives the size of a body that it does not have.
  const size = outgoing.req.method === "HEAD" ? {} : { "content-length": content.length };
  outgoing.writeHead(status, { ...headers, ...size, "x-amzn-requestid": randomUUID() }).end(content);
}

/** Takes each request through the log, the injected faults and the mends. */
export class Front {
  readonly calls: Call[] = [];
  readonly faults = new Faults();
  private readonly accounts: Accounts;
  private readonly stopping: AbortSignal;
  private readonly inFlight = new Map<Promise<unknown>, Call>();

  constructor(accounts: Accounts, stopping: AbortSignal) {
    this.accounts = accounts;
    this.stopping = stopping;
  }

  async serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const request = await readRequest(incoming);
    const { services } = this.accounts;
    const caller = await services.identifyCaller(request).catch(asAwsError);
    if (caller === undefined || caller instanceof AwsError) {
      const served = services.entries.map(({ name }) => name).join(", ");
      const body = JSON.stringify({ message: caller?.message ?? `The AWS stand-in serves only ${served}.` });
      send(outgoing, { status: 501, headers: { "x-amzn-errortype": "NotImplemented" }, body });
      return;
    }
    const { service, ...identity } = caller;
    const protocol = service.otherProtocolOf(request) ?? service.protocol;
    const operation = protocol.operationOf(request);
    if (operation === undefined) {
      send(outgoing, protocol.encodeError(notImplemented("this operation")));
      return;
    }
    let input;
    try {
      input = await protocol.decode(operation, request);
    } catch {
      send(outgoing, protocol.encodeError(invalidInput(service, "The request cannot be parsed.")));
      return;
    }

    const call: Call = {
      service: service.name,
      operation: operation.name,
      ...identity,
      input,
      mutating: isMutating(service.name, operation.name, service.reads),
      accepted: false,
      status: undefined,
      errorCode: undefined,
      time: Date.now(),
    };
    this.calls.push(call);
    const answered = this.answer(outgoing, {
      call,
      service,
      protocol,
      operation,
      request,
      scope: this.accounts.get(call.account).scope(call.region),
      hangUp: () => void outgoing.destroy(),
      sleep: (ms) => setTimeout(ms, undefined, { signal: this.stopping }),
    });
    this.inFlight.set(answered, call);
    await answered.finally(() => this.inFlight.delete(answered));
  }

  async idle(account: string | undefined): Promise<void> {
    const pending = [...this.inFlight].filter(([, call]) => (account ?? call.account) === call.account);
    await Promise.allSettled(pending.map(([answered]) => answered));
  }

  forget(account: string): void {
    this.faults.forget(account);
    let kept = 0;
    for (const call of this.calls) if (call.account !== account) this.calls[kept++] = call;
    this.calls.length = kept;
  }

  private async answer(outgoing: ServerResponse, exchange: Exchange): Promise<void> {
    const { call, protocol } = exchange;
    const response = await this.withFaults(exchange).catch((error: unknown) => protocol.encodeError(asAwsError(error)));
    if (response === "drop" || outgoing.destroyed) {
      exchange.hangUp();
      return;
    }
    call.status = response.status;
    if (response.status >= 300) call.errorCode = protocol.errorCodeOf(response);
    send(outgoing, response);
  }

  private async withFaults(exchange: Exchange): Promise<WireResponse | "drop"> {
    const { call, service, scope, request } = exchange;
    const refusal = refusalOfCredentials(scope.account, call.accessKeyId, request, service);
    const before = refusal ?? (await this.faults.interrupt("before", exchange));
    if (before instanceof AwsError) throw before;
    if (before === "drop") return before;
    const release = call.mutating ? service.claim?.(scope, call) : undefined;
    try {
      const response = await (call.mutating ? scope.account.inTurn(() => carryOut(exchange)) : carryOut(exchange));
      if (call.mutating && call.accepted) call.response = Buffer.from(response.body).toString();
      const after = await this.faults.interrupt("after", exchange);
      if (after instanceof AwsError) throw after;
      return after === "drop" ? after : response;
    } finally {
      release?.();
    }
  }
}
