import * as sdk from "@aws-sdk/client-ecs";
import type { Service } from "../service.ts";
import { jsonRpcProtocol } from "../wire/json.ts";

export const ecs: Service = {
  name: "ecs",
  signingName: "ecs",
  protocol: jsonRpcProtocol(sdk),
  errors: {
    throttling: { code: "ThrottlingException", status: 400 },
    serverError: { code: "ServerException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 400 },
    invalidInput: { code: "InvalidParameterException", status: 400 },
  },
  mends: {},
};
