import * as sdk from "@aws-sdk/client-mq";
import type { Service } from "../service.ts";
import { restJsonProtocol } from "../wire/json.ts";

export const mq: Service = {
  name: "mq",
  signingName: "mq",
  protocol: restJsonProtocol(sdk),
  errors: {
    throttling: { code: "TooManyRequestsException", status: 429 },
    serverError: { code: "InternalServerErrorException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 403 },
    invalidInput: { code: "BadRequestException", status: 400 },
  },
  mends: {},
};
