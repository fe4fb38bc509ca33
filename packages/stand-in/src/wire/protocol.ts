import type { AwsError } from "../errors.ts";
import type { Model, Operation } from "./model.ts";

export interface Body {
  /** Empty if it is not UTF-8. */
  body: string;
  /** Set only if it is not UTF-8. */
  bytes?: Uint8Array;
}

export interface WireRequest extends Body {
  method: string;
  /** Path and query string. */
  url: string;
  headers: Record<string, string | string[] | undefined>;
}

export interface WireResponse extends Body {
  status: number;
  headers: Record<string, string>;
}

/** As an SDK client has them. */
export interface ProtocolSettings {
  version: string;
  /** That of its shapes' ids, such as `com.amazonaws.sqs`. */
  defaultNamespace?: string;
  xmlNamespace?: string;
  /** A REST-XML error has no `ErrorResponse` around it, as in S3. The SDK does not record this. */
  noErrorWrapping?: boolean;
  /** The service once spoke the query protocol, and still sends that one's error codes in a header. */
  awsQueryCompatible?: boolean;
}

/** The server's half of an AWS wire protocol. */
export interface Protocol {
  model: Model;
  /** The codes that most services of this protocol use. */
  errors: Record<"throttling" | "serverError" | "expiredToken" | "invalidInput", { code: string; status: number }>;
  operationOf(request: WireRequest): Operation | undefined;
  decode(operation: Operation, request: WireRequest): Promise<Record<string, unknown>>;
  /** The path of a member in the body that the operation does not have. Decoding skips those. */
  unknownMember(operation: Operation, request: WireRequest): string | undefined;
  encode(operation: Operation, output: object): WireResponse;
  encodeError(error: AwsError): WireResponse;
  errorCodeOf(response: WireResponse): string | undefined;
}
