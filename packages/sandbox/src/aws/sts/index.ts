import * as sdk from "@aws-sdk/client-sts";
import type { Service } from "../service.ts";
import { queryProtocol } from "../wire/query.ts";
import { assumeRole, assumeRoleWithWebIdentity, getCallerIdentity } from "./roles.ts";

export const sts: Service = {
  name: "sts",
  signingName: "sts",
  protocol: queryProtocol(sdk),
  errors: {
    throttling: { code: "Throttling", status: 400 },
    serverError: { code: "InternalFailure", status: 500 },
    expiredToken: { code: "ExpiredToken", status: 403 },
    invalidInput: { code: "ValidationError", status: 400 },
  },
  // moto's credentials never expire, so none of these reach it.
  mends: {
    AssumeRole: assumeRole,
    AssumeRoleWithWebIdentity: assumeRoleWithWebIdentity,
    GetCallerIdentity: getCallerIdentity,
  },
};
