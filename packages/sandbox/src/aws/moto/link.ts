import { HttpResponse } from "@smithy/core/protocols";
import type { HttpRequest, RequestSigner } from "@smithy/types";
import type { WireRequest, WireResponse } from "../wire/protocol.ts";
import type { Moto } from "./server.ts";

export interface MotoClientConfig {
  region: string;
  endpoint: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  maxAttempts: number;
  defaultsMode: "standard";
  useFipsEndpoint: boolean;
  useDualstackEndpoint: boolean;
  signer: RequestSigner;
  requestHandler: { handle(request: HttpRequest): Promise<{ response: HttpResponse }> };
}

const forwardedHeaders = ["content-type", "x-amz-target"];

/** One account's way to moto. */
export class MotoLink {
  private readonly moto: Moto;
  private readonly account: string;
  private readonly accountInMoto: string;
  private readonly clients = new Map<string, unknown>();

  constructor(moto: Moto, account: string, accountInMoto: string) {
    this.moto = moto;
    this.account = account;
    this.accountInMoto = accountInMoto;
  }

  close(): void {
    this.moto.release(this);
  }

  async forward(signingName: string, region: string, request: WireRequest): Promise<WireResponse> {
    const response = await this.moto.send(this, {
      method: request.method,
      url: request.url.replaceAll(this.account, this.accountInMoto),
      headers: {
        ...Object.fromEntries(Object.entries(request.headers).filter(([name]) => forwardedHeaders.includes(name))),
        // moto takes the service and region from here, and checks no signature.
        authorization: `AWS4-HMAC-SHA256 Credential=front/20260101/${region}/${signingName}/aws4_request, Signature=0`,
        "x-moto-account-id": this.accountInMoto,
      },
      body: request.body.replaceAll(this.account, this.accountInMoto),
    });
    return { ...response, body: response.body.replaceAll(this.accountInMoto, this.account) };
  }

  /** An SDK client through which mends talk to moto. It can reach nothing else. */
  client<Client>(Class: new (config: MotoClientConfig) => Client, signingName: string, region: string): Client {
    // The SDK's notice about Node versions is not for the sandbox's user, and only this variable turns it off.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
    const key = `${signingName}/${region}`;
    if (!this.clients.has(key)) this.clients.set(key, new Class(this.clientConfig(signingName, region)));
    return this.clients.get(key) as Client;
  }

  private clientConfig(signingName: string, region: string): MotoClientConfig {
    return {
      region,
      endpoint: this.moto.endpoint,
      credentials: { accessKeyId: "front", secretAccessKey: "front" },
      maxAttempts: 1,
      defaultsMode: "standard",
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
      signer: { sign: (request) => Promise.resolve(request) },
      requestHandler: {
        handle: async ({ method, path, query = {}, headers, body }) => {
          const pairs = Object.entries(query).flatMap(([key, values]) =>
            [values ?? []].flat().map((value): [string, string] => [key, value]),
          );
          const url = pairs.length === 0 ? path : `${path}?${new URLSearchParams(pairs).toString()}`;
          const text = body instanceof Uint8Array ? new TextDecoder().decode(body) : ((body ?? "") as string);
          const answer = await this.forward(signingName, region, { method, url, headers, body: text });
          const bytes = Buffer.from(answer.body);
          return { response: new HttpResponse({ statusCode: answer.status, headers: answer.headers, body: bytes }) };
        },
      },
    };
  }
}
