import * as sdk from "@aws-sdk/client-sts";
import type { Service } from "../service.ts";
import { fromSdk } from "../wire/sdk.ts";
import { assumeRole, assumeRoleWithWebIdentity, getCallerIdentity } from "./roles.ts";

const facts = fromSdk(sdk, sdk.STS);

export const sts: Service = {
  name: "sts",
  ...facts,
  errors: facts.protocol.errors,
  // moto's credentials never expire, so none of these reach it.
  mends: {
    AssumeRole: assumeRole,
    AssumeRoleWithWebIdentity: assumeRoleWithWebIdentity,
    GetCallerIdentity: getCallerIdentity,
  },
};
