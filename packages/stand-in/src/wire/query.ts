import { randomUUID } from "node:crypto";
import { decodeForm, type FormDialect, unknownInForm } from "./form.ts";
import type { Model } from "./model.ts";
import type { Protocol, ProtocolSettings } from "./protocol.ts";
import { element, errorCodeInXml, escapeXml, toXml, xmlName, xmlResponse } from "./xml.ts";

function forms(
  model: Model,
  version: string,
  dialect: FormDialect,
): Omit<Protocol, "errors" | "encode" | "encodeError"> {
  return {
    model,
    operationOf: ({ body }) => {
      const form = new URLSearchParams(body);
      return (form.get("Version") ?? version) === version ? model.operations.get(form.get("Action") ?? "") : undefined;
    },
    decode: ({ input }, { body }) => Promise.resolve(decodeForm(dialect, input, body)),
    unknownMember: ({ input }, { body }) => unknownInForm(dialect, input, body),
    errorCodeOf: errorCodeInXml,
  };
}

/** Forms in, XML out. */
export function queryProtocol(model: Model, { version }: ProtocolSettings): Protocol {
  return {
    ...forms(model, version, { keyOf: xmlName, isFlat: (schema) => Boolean(schema.getMergedTraits().xmlFlattened) }),
    errors: {
      throttling: { code: "Throttling", status: 400 },
      serverError: { code: "InternalFailure", status: 500 },
      expiredToken: { code: "ExpiredToken", status: 403 },
      invalidInput: { code: "ValidationError", status: 400 },
    },
    encode: ({ name, output: schema }, output) => {
      const result = schema.isUnitSchema() ? "" : element(`${name}Result`, toXml(schema, output));
      const metadata = element("ResponseMetadata", element("RequestId", randomUUID()));
      return xmlResponse(200, element(`${name}Response`, result + metadata));
    },
    encodeError: (error) => {
      const { code, queryCode = code, status } = model.describeError(error);
      const details =
        element("Type", status < 500 ? "Sender" : "Receiver") +
        element("Code", escapeXml(queryCode)) +
        element("Message", escapeXml(error.message));
      return xmlResponse(
        status,
        element("ErrorResponse", element("Error", details) + element("RequestId", randomUUID())),
      );
    },
  };
}
