import { type MotoClientConfig, offlineClient } from "../moto/link.ts";
import { cborProtocol, isCbor } from "./cbor.ts";
import { jsonRpcProtocol, restJsonProtocol } from "./json.ts";
import { Model } from "./model.ts";
import type { Protocol, ProtocolSettings, WireRequest } from "./protocol.ts";
import { ec2QueryProtocol, queryProtocol } from "./query.ts";
import { restXmlProtocol } from "./rest-xml.ts";

export type ClientClass<Client = object> = new (config: MotoClientConfig) => Client;

/** What a service's SDK client says about it. */
export interface SdkFacts {
  /** The client with a method for each operation. */
  Client: ClientClass;
  /** What follows `@aws-sdk/client-`. */
  sdkName: string;
  /** The name in a signature's credential scope. */
  signingName: string;
  /** The one that the client speaks, and in which moto is asked. */
  protocol: Protocol;
  /** The one that a request is in, if that is another. */
  otherProtocolOf(request: WireRequest): Protocol | undefined;
}

interface ResolvedConfig {
  serviceId: string;
  defaultSigningName: string;
  protocol: { getShapeId(): string };
  protocolSettings: ProtocolSettings;
}

const protocols: Record<string, ((model: Model, settings: ProtocolSettings) => Protocol) | undefined> = {
  "aws.protocols#awsJson1_0": (model, settings) => jsonRpcProtocol(model, "1.0", settings),
  "aws.protocols#awsJson1_1": (model, settings) => jsonRpcProtocol(model, "1.1", settings),
  "aws.protocols#restJson1": restJsonProtocol,
  "aws.protocols#awsQuery": queryProtocol,
  "aws.protocols#ec2Query": ec2QueryProtocol,
  "aws.protocols#restXml": restXmlProtocol,
};

/** `sdk` is the whole of the client's package, which exports its schemas. */
export function fromSdk(
  sdk: object,
  Client: ClientClass,
  { noErrorWrapping }: Pick<ProtocolSettings, "noErrorWrapping"> = {},
): SdkFacts {
  const { config } = offlineClient(Client) as { config: ResolvedConfig };
  const protocolOf = protocols[config.protocol.getShapeId()];
  if (protocolOf === undefined) throw new Error(`The AWS stand-in does not speak ${config.protocol.getShapeId()}.`);
  const protocol = protocolOf(new Model(sdk), { ...config.protocolSettings, noErrorWrapping });
  const cbor = cborProtocol(protocol, config.protocolSettings);
  return {
    Client,
    sdkName: config.serviceId.toLowerCase().replaceAll(" ", "-"),
    signingName: config.defaultSigningName,
    protocol,
    otherProtocolOf: (request) => (isCbor(request) ? cbor : undefined),
  };
}
