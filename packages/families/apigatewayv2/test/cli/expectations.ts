import * as sdk from "@aws-sdk/client-apigatewayv2";
import { expect } from "vitest";

/** IAM is asked about the request as the SDK would send it. */
export async function askedOfIam({ operation, input, region }) {
  let sent;
  const requestHandler = { handle: (request) => Promise.reject(new Error("kept", { cause: (sent = request) })) };
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const endpoint = "http://127.0.0.1";
  const client = new sdk.ApiGatewayV2Client({ region, endpoint, credentials, requestHandler, maxAttempts: 1 });
  await expect(client.send(new sdk[`${operation}Command`](input))).rejects.toThrow("kept");
  return [`apigateway:${sent.method}`, `arn:aws:apigateway:${region}::${sent.path.replace("/v2", "")}`];
}
