export type AwsErrorClass = "throttled" | "credentials" | "denied" | "transient" | "refused" | "config";

/** "none" only when the request certainly took no effect. */
export type AwsOutcome = "none" | "unknown";

export interface AwsErrorFields {
  code: string;
  detail: string;
  class: AwsErrorClass;
  outcome: AwsOutcome;
  operation?: string | undefined;
  wireCode?: string | undefined;
  status?: number | undefined;
  requestId?: string | undefined;
  awaits?: string | undefined;
  patienceMs?: number | undefined;
  cause?: unknown;
}

/** Its message holds no secret and no request id, so it can go into a condition without changing on every try. */
export class AwsError extends Error {
  override readonly name = "AwsError";
  /** The SDK's name for the exception, such as DBInstanceNotFoundFault. */
  readonly code: string;
  /** The code as AWS sent it, where that differs: DBInstanceNotFound. */
  readonly wireCode?: string | undefined;
  /** The message without the operation and code. */
  readonly detail: string;
  readonly class: AwsErrorClass;
  readonly outcome: AwsOutcome;
  readonly operation?: string | undefined;
  readonly status?: number | undefined;
  readonly requestId?: string | undefined;
  /** For a refusal that passes by itself: what it waits for, such as a new role to reach the service. */
  readonly awaits?: string | undefined;
  /** How long that may take, where it is not the usual time. */
  readonly patienceMs?: number | undefined;

  constructor(fields: AwsErrorFields) {
    const message = `${fields.operation ?? "Connect"}: ${fields.code}: ${fields.detail}`;
    super(message, fields.cause === undefined ? {} : { cause: fields.cause });
    this.code = fields.code;
    this.wireCode = fields.wireCode;
    this.detail = fields.detail;
    this.class = fields.class;
    this.outcome = fields.outcome;
    this.operation = fields.operation;
    this.status = fields.status;
    this.requestId = fields.requestId;
    this.awaits = fields.awaits;
    this.patienceMs = fields.patienceMs;
  }

  /** What AWS objects to, if it has refused this request and would not refuse every other. */
  get refusal(): "value" | "state" | "other" | undefined {
    if (this.class === "denied") return "other";
    if (this.class !== "refused" || this.outcome !== "none") return undefined;
    return /State|Conflict|Concurrent|InProgress|NotActive/.test(this.code) ? "state" : "value";
  }

  /** A copy with some fields changed. */
  with(changes: Partial<AwsErrorFields>): AwsError {
    const { code, wireCode, detail, outcome, operation, status, requestId, awaits, cause } = this;
    const fields = { code, wireCode, detail, class: this.class, outcome, operation, status, requestId, awaits, cause };
    return new AwsError({ ...fields, patienceMs: this.patienceMs, ...changes });
  }
}

/** The call's answer, or undefined if AWS answers with this error code. */
export async function undefinedOn<T>(code: string, call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof AwsError && error.code === code) return undefined;
    throw error;
  }
}

export function configError(code: string, detail: string, cause?: unknown): AwsError {
  return new AwsError({ code, detail, class: "config", outcome: "none", cause });
}

export function credentialsError(code: string, detail: string): AwsError {
  return new AwsError({ code, detail, class: "credentials", outcome: "none" });
}
