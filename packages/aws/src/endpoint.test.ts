import { expect, it } from "vitest";
import { endpointFor, stsEndpointFor } from "./endpoint.ts";
import type { EndpointSpec } from "./provider-config.ts";

const local = "http://127.0.0.1:4566";
const fixed = { type: "Static", static: local } as const;
const dynamic = { type: "Dynamic", dynamic: { protocol: "https", host: "example.test" } } as const;

it.each<[EndpointSpec | undefined, string, string | undefined]>([
  [undefined, "rds", undefined],
  [{ url: fixed }, "rds", local],
  [{ url: fixed, services: [] }, "rds", local],
  [{ url: fixed, services: ["ecs", "RDS"] }, "rds", local],
  [{ url: fixed, services: ["ecs"] }, "rds", undefined],
  [{ url: fixed, services: ["cloudwatchlogs"] }, "logs", local],
  [{ url: dynamic }, "rds", "https://rds.eu-west-1.example.test"],
  [{ url: dynamic }, "apigatewayv2", "https://apigateway.eu-west-1.example.test"],
  [{ url: dynamic }, "appautoscaling", "https://application-autoscaling.eu-west-1.example.test"],
  [{ url: dynamic }, "cloudwatch", "https://monitoring.eu-west-1.example.test"],
  [{ url: dynamic }, "elbv2", "https://elasticloadbalancing.eu-west-1.example.test"],
  [{ url: fixed, services: ["cloudwatchlogs"] }, "cloudwatch", undefined],
  [{ url: fixed, services: ["cloudwatch"] }, "logs", undefined],
  [{ url: dynamic }, "iam", "https://iam.example.test"],
  [{ url: { type: "Auto" }, partitionId: "aws" }, "rds", undefined],
])("resolves %j for %s", (spec, service, expected) => {
  expect(endpointFor(spec, service, "eu-west-1")).toBe(expected);
});

it.each<[string[], boolean, string | undefined]>([
  [["ecs"], false, local],
  [["ecs"], true, undefined],
  [["ecs", "STS"], true, local],
  [[], true, local],
])("with services %j and skip_credentials_validation %s, sends STS to %s", (services, skip, expected) => {
  const spec = { credentials: { source: "IRSA" }, endpoint: { url: fixed, services } } as const;
  expect(stsEndpointFor({ ...spec, skip_credentials_validation: skip }, "eu-west-1")).toBe(expected);
});

it.each<[EndpointSpec["url"], string]>([
  [{ type: "Static" }, "endpoint.url.static must be set"],
  [{ type: "Static", static: "localhost:4566" }, "starts with http://"],
  [{ type: "Dynamic" }, "endpoint.url.dynamic must be set"],
  [{ type: "Dynamic", dynamic: { protocol: "http", host: "http://example.test" } }, "must be only a host"],
  [{ type: "Auto" }, "endpoint.partitionId"],
])("refuses %j", (url, problem) => {
  expect(() => endpointFor({ url }, "rds", "eu-west-1")).toThrow(problem);
});
