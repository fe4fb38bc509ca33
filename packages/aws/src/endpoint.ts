import { configError } from "./errors.ts";
import type { EndpointSpec, ProviderConfigSpec } from "./provider-config.ts";
import { required } from "./source.ts";

/** Terraform's other names for a service, by its main one. */
const ALIASES: Record<string, string[] | undefined> = {
  amp: ["prometheus", "prometheusservice"],
  appautoscaling: ["applicationautoscaling"],
  cognitoidp: ["cognitoidentityprovider"],
  configservice: ["config"],
  deploy: ["codedeploy"],
  dms: ["databasemigration", "databasemigrationservice"],
  ds: ["directoryservice"],
  elasticbeanstalk: ["beanstalk"],
  elasticsearch: ["es", "elasticsearchservice"],
  elb: ["elasticloadbalancing"],
  elbv2: ["elasticloadbalancingv2"],
  events: ["eventbridge", "cloudwatchevents"],
  kafka: ["msk"],
  logs: ["cloudwatchlog", "cloudwatchlogs"],
  opensearch: ["opensearchservice"],
  s3: ["s3api"],
  sfn: ["stepfunctions"],
};

/** Where AWS's host name for a service is not Terraform's name for it. */
const HOST_PREFIXES: Record<string, string | undefined> = {
  apigatewayv2: "apigateway",
  appautoscaling: "application-autoscaling",
  cloudwatch: "monitoring",
  elbv2: "elasticloadbalancing",
};

/** The URL that a service's calls go to, or undefined where the SDK's own choice stands. */
export function endpointFor(
  spec: EndpointSpec | undefined,
  service: string,
  region: string,
  regionless = service === "iam",
): string | undefined {
  if (spec === undefined || !appliesTo(spec, service)) return undefined;
  const { type, dynamic } = spec.url;
  switch (type) {
    case "Static":
      return checked(required(spec.url.static, "endpoint.url.static"), "endpoint.url.static");
    case "Dynamic": {
      const { protocol, host } = required(dynamic, "endpoint.url.dynamic");
      const labels = regionless ? [service] : [HOST_PREFIXES[service] ?? service, region];
      const domain = required(host, "endpoint.url.dynamic.host");
      if (domain.includes("/")) throw configError("InvalidEndpoint", "endpoint.url.dynamic.host must be only a host");
      return checked(`${protocol}://${labels.join(".")}.${domain}`, "endpoint.url.dynamic");
    }
    case "Auto":
      required(spec.partitionId, "endpoint.partitionId, with url.type Auto,");
      return undefined;
    default:
      throw configError("InvalidEndpoint", `endpoint.url.type ${JSON.stringify(type)} is not supported`);
  }
}

/**
 * STS follows the endpoint even when it is not listed, or a config meant for a stand-in would send its keys and tokens
 * to the real AWS. Only a config that asks for no account can name an endpoint that does not serve STS, such as one
 * service's private URL, so there the list decides.
 */
export function stsEndpointFor(spec: ProviderConfigSpec, region: string): string | undefined {
  const { endpoint, skip_credentials_validation: listDecides } = spec;
  return endpointFor(endpoint && !listDecides ? { ...endpoint, services: [] } : endpoint, "sts", region);
}

function appliesTo({ services = [] }: EndpointSpec, service: string): boolean {
  if (services.length === 0) return true;
  const groups = Object.entries(ALIASES).map(([main, others = []]) => [main, ...others]);
  const names = groups.find((group) => group.includes(service)) ?? [service];
  return services.some((listed) => names.includes(listed.trim().toLowerCase()));
}

/** The URL is left out of the error, since it may hold a password. */
function checked(text: string, field: string): string {
  const url = text.trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw configError("InvalidEndpoint", `${field} must give a valid URL that starts with http:// or https://`);
}
