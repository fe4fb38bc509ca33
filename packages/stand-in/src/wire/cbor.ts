/** Smithy's RPC v2 CBOR, which some SDKs choose for a service to which the JavaScript one speaks JSON. */
import { cbor, CborCodec } from "@smithy/core/cbor";
import { bodyOf, bytesOf } from "./body.ts";
import { queryErrorHeader } from "./json.ts";
import type { Body, Protocol, ProtocolSettings, WireRequest } from "./protocol.ts";
import { unknownInDocument } from "./validation.ts";

const codec = new CborCodec();
const usualHeaders = { "content-type": "application/cbor", "smithy-protocol": "rpc-v2-cbor" };

export const isCbor = ({ headers }: WireRequest): boolean =>
  headers["smithy-protocol"] === usualHeaders["smithy-protocol"];

/** An operation without input may be sent with no body. */
function contentOf(body: Body): Uint8Array {
  const bytes = bytesOf(body);
  return bytes.length === 0 ? cbor.serialize({}) : bytes;
}

/** The operation is named in the path. A service's error codes are the same in each of its protocols. */
export function cborProtocol({ model, errors }: Protocol, settings: ProtocolSettings): Protocol {
  return {
    model,
    errors,
    operationOf: ({ url }) => model.operations.get(/\/service\/[^/]+\/operation\/(\w+)$/.exec(url)?.[1] ?? ""),
    decode: async ({ input }, request) =>
      (await codec.createDeserializer().read(input, contentOf(request))) as Record<string, unknown>,
    unknownMember: ({ input }, request) =>
      unknownInDocument(input, cbor.deserialize(contentOf(request)), (_member, name) => name),
    encode: ({ output: schema }, output) => {
      const serializer = codec.createSerializer();
      serializer.write(schema, output);
      return { status: 200, headers: usualHeaders, ...bodyOf(serializer.flush()) };
    },
    encodeError: (error) => {
      const { code, queryCode = code, status } = model.describeError(error);
      const headers = { ...usualHeaders, ...(settings.awsQueryCompatible && queryErrorHeader(queryCode, status)) };
      const content = { __type: `${settings.defaultNamespace ?? ""}#${code}`, message: error.message };
      return { status, headers, ...bodyOf(cbor.serialize(content)) };
    },
    errorCodeOf: (response) => (cbor.deserialize(contentOf(response)) as { __type?: string }).__type?.split("#").pop(),
  };
}
