import { accountOfKey, defaultAccount, defaultRegion } from "./account.ts";
import type { Service } from "./service.ts";
import { services } from "./services.ts";
import { sts } from "./sts/index.ts";
import { parseRoleArn } from "./sts/roles.ts";
import type { WireRequest } from "./wire/protocol.ts";

interface Caller {
  service: Service;
  region: string;
  account: string;
  accessKeyId: string;
}

/** Who is asking which service. The signature itself is not checked. */
export function identifyCaller({ headers, body }: WireRequest): Caller | undefined {
  const credential = /Credential=([^/]+)\/\d+\/([^/]+)\/([^/]+)\//.exec(String(headers.authorization));
  if (credential === null) {
    const form = new URLSearchParams(body);
    if (form.get("Action") !== "AssumeRoleWithWebIdentity") return undefined;
    const account = parseRoleArn(form.get("RoleArn") ?? "")?.account ?? defaultAccount;
    return { service: sts, region: defaultRegion, account, accessKeyId: "" };
  }
  const [, accessKeyId = "", region = "", signingName] = credential;
  const service = services.find((candidate) => candidate.signingName === signingName);
  return service && { service, region, account: accountOfKey(accessKeyId), accessKeyId };
}
