import * as sdk from "@aws-sdk/client-rds";
import type { Service } from "../service.ts";
import { queryProtocol } from "../wire/query.ts";

export const rds: Service = {
  name: "rds",
  signingName: "rds",
  protocol: queryProtocol(sdk),
  errors: {
    throttling: { code: "Throttling", status: 400 },
    serverError: { code: "InternalFailure", status: 500 },
    expiredToken: { code: "ExpiredToken", status: 403 },
    invalidInput: { code: "MissingParameter", status: 400 },
  },
  mends: {},
};
