import { XmlCodec } from "@aws-sdk/core/protocols";
import type { Model } from "./model.ts";
import type { Protocol, ProtocolSettings } from "./protocol.ts";
import { restBindings } from "./rest.ts";
import { element, errorCodeInXml, errorElement, usualXmlErrors, xmlResponse } from "./xml.ts";

const dateTime = 5;

export function restXmlProtocol(model: Model, { xmlNamespace = "", noErrorWrapping }: ProtocolSettings): Protocol {
  const timestampFormat = { useTrait: true, default: dateTime } as const;
  const codec = new XmlCodec({ timestampFormat, xmlNamespace, serviceNamespace: "" });
  return {
    ...restBindings(model, {
      contentType: "application/xml",
      read: (schema, text) => Promise.resolve(codec.createDeserializer().read(schema, text) as object),
      write: (schema, value) => {
        if (schema.isUnitSchema()) return "";
        const serializer = codec.createSerializer();
        serializer.write(schema, value);
        return Buffer.from(serializer.flush()).toString();
      },
    }),
    errors: usualXmlErrors,
    // The SDK's reader skips unknown elements without a word.
    unknownMember: () => undefined,
    encodeError: (error) => {
      const { code, status } = model.describeError(error);
      const xml = errorElement(code, error.message, status);
      return xmlResponse(status, noErrorWrapping ? xml : element("ErrorResponse", xml));
    },
    errorCodeOf: errorCodeInXml,
  };
}
