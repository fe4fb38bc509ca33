import { randomUUID } from "node:crypto";
import { decodeForm, type FormDialect, unknownInForm } from "./form.ts";
import type { Model } from "./model.ts";
import type { Protocol, ProtocolSettings } from "./protocol.ts";
import { element, errorCodeInXml, errorElement, toXml, usualXmlErrors, xmlName, xmlResponse } from "./xml.ts";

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
    errors: usualXmlErrors,
    encode: ({ name, output: schema }, output) => {
      const result = schema.isUnitSchema() ? "" : element(`${name}Result`, toXml(schema, output));
      const metadata = element("ResponseMetadata", element("RequestId", randomUUID()));
      return xmlResponse(200, element(`${name}Response`, result + metadata));
    },
    encodeError: (error) => {
      const { code, queryCode = code, status } = model.describeError(error);
      const details = errorElement(queryCode, error.message, status) + element("RequestId", randomUUID());
      return xmlResponse(status, element("ErrorResponse", details));
    },
  };
}

const ec2Forms: FormDialect = {
  keyOf: (member, name) =>
    (member.getMergedTraits().ec2QueryName as string | undefined) ??
    xmlName(member, name).replace(/^./, (first) => first.toUpperCase()),
  isFlat: () => true,
};

/** The variant that only EC2 speaks: other keys, no wrapper around a list's items or a result, and its own errors. */
export function ec2QueryProtocol(model: Model, { version }: ProtocolSettings): Protocol {
  return {
    ...forms(model, version, ec2Forms),
    errors: {
      throttling: { code: "RequestLimitExceeded", status: 503 },
      serverError: { code: "InternalError", status: 500 },
      expiredToken: { code: "RequestExpired", status: 400 },
      invalidInput: { code: "InvalidParameterValue", status: 400 },
    },
    encode: ({ name, output: schema }, output) => {
      const result = schema.isUnitSchema() ? element("return", "true") : toXml(schema, output);
      return xmlResponse(200, element(`${name}Response`, element("requestId", randomUUID()) + result));
    },
    encodeError: ({ code, message, status = 400 }) => {
      const errors = element("Errors", errorElement(code, message, status));
      return xmlResponse(status, element("Response", errors + element("RequestID", randomUUID())));
    },
  };
}
