import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { CreateDBInstanceCommand, DescribeDBInstancesCommand, RDSClient } from "@aws-sdk/client-rds";
import { expect, onTestFinished } from "vitest";
import { AwsConnector, AwsError, type AwsConnectorOptions, type ProviderConfigSpec } from "../src/index.ts";

export interface Seen {
  action: string;
  params: Record<string, string>;
  headers: IncomingHttpHeaders;
  /** From the signature. */
  keyId: string | undefined;
  region: string | undefined;
  port: number | undefined;
}

export type Reply = (response: ServerResponse, request: Seen) => void;

export const reply =
  (status: number, body: string, headers: Record<string, string> = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(body);

export const refuse = (status: number, code: string, message = "no", headers = {}): Reply =>
  reply(
    status,
    `<ErrorResponse><Error><Code>${code}</Code><Message>${message}</Message></Error></ErrorResponse>`,
    headers,
  );
export const reset: Reply = (response) => response.destroy();
export const hang: Reply = () => undefined;

/** Speaks just enough of RDS and STS. `script` holds replies to give, by action, before the ordinary ones. */
export async function startStandIn() {
  const seen: Seen[] = [];
  const script: Record<string, Reply[] | undefined> = {};
  let issued = 0;
  const resultOf = (action: string) => {
    if (action === "GetCallerIdentity") return "<Account>123456789012</Account>";
    if (!action.startsWith("AssumeRole")) return "<Marker>answered</Marker>";
    const expiration = new Date(Date.now() + 3600_000).toISOString();
    issued++;
    return `<Credentials><AccessKeyId>ASIA${issued}</AccessKeyId><SecretAccessKey>issued-secret-${issued}</SecretAccessKey>
      <SessionToken>issued-token-${issued}</SessionToken><Expiration>${expiration}</Expiration></Credentials>`;
  };
  const server = createServer((incoming, response) => {
    void text(incoming).then((body) => {
      const params = Object.fromEntries(new URLSearchParams(body));
      const action = params.Action ?? "other";
      const [, keyId, region] = /Credential=([^/]*)\/\d+\/([^/]+)/.exec(incoming.headers.authorization ?? "") ?? [];
      const request = { action, params, headers: incoming.headers, keyId, region, port: incoming.socket.remotePort };
      seen.push(request);
      const scripted = script[action]?.shift();
      if (scripted) scripted(response, request);
      else
        response.end(`<${action}Response><${action}Result>${resultOf(action)}</${action}Result></${action}Response>`);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, seen, script, stop, of: (action: string) => seen.filter((request) => request.action === action) };
}

export const ini = (keyId: string) =>
  `[default]\naws_access_key_id = ${keyId}\naws_secret_access_key = dummy-secret-key\n`;

/** An RDS connector whose every session has the stand-in as its endpoint. */
export async function setUp(options: Partial<AwsConnectorOptions> = {}) {
  const aws = await startStandIn();
  const commands = { DescribeDBInstances: DescribeDBInstancesCommand, CreateDBInstance: CreateDBInstanceCommand };
  const connector = new AwsConnector({ service: "rds", sdk: { Client: RDSClient, commands }, ...options });
  onTestFinished(() => connector.close());
  const secrets: Record<string, string> = { aws: ini("AKIAFIRST") };
  const connect = (spec: Partial<ProviderConfigSpec> = {}, { region = "us-east-1", untrusted = false } = {}) =>
    connector.connect({
      spec: {
        credentials: { source: "Secret", secretRef: { namespace: "system", name: "aws", key: "credentials" } },
        endpoint: { url: { type: "Static", static: aws.url } },
        ...spec,
      },
      region,
      untrusted,
      readSecret: ({ name }) =>
        name in secrets ? Promise.resolve(secrets[name]!) : Promise.reject(new Error("absent")),
    });
  const read = async (spec?: Partial<ProviderConfigSpec>) =>
    (await connect(spec)).call("DescribeDBInstances", {}, { repeatable: true });
  return { aws, connector, secrets, connect, read };
}

export async function failureOf(work: Promise<unknown>) {
  const error = await work.then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(AwsError);
  return error as AwsError;
}
