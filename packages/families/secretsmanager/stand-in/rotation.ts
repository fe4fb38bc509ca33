/** moto runs the function, which is not there, and keeps no schedule. Here a rotation is over at once. */
import { randomUUID } from "node:crypto";
import type { SecretsManager } from "@aws-sdk/client-secrets-manager";
import { AwsError, type Mends } from "@hawser/stand-in";
import { findLive, type State } from "./state.ts";
import { putValue } from "./versions.ts";

export const rotationMends: Mends<SecretsManager, State> = {
  async RotateSecret({ SecretId, ClientRequestToken, RotateImmediately = true, ...input }, here) {
    const [{ ARN, Name }, { shown, stages }] = await findLive(here, SecretId);
    const { RotationLambdaARN = shown.RotationLambdaARN, RotationRules: rules } = input;
    if (RotationLambdaARN === undefined) throw new AwsError("InvalidRequestException", "The secret has no function.");
    if (rules && (rules.AutomaticallyAfterDays === undefined) === (rules.ScheduleExpression === undefined))
      throw new AwsError("InvalidParameterException", "Give either a number of days or a schedule.");
    // Beside a schedule, AWS reports a number of days of its own.
    if (rules) shown.RotationRules = { AutomaticallyAfterDays: 1, ...rules };
    Object.assign(shown, { RotationEnabled: true, RotationLambdaARN });
    if (RotateImmediately && stages.has("AWSCURRENT")) {
      await putValue({ SecretId, ClientRequestToken, SecretString: randomUUID() }, here);
      shown.LastRotatedDate = new Date();
    }
    return { ARN, Name, VersionId: ClientRequestToken };
  },
  async CancelRotateSecret({ SecretId }, here) {
    const [{ ARN, Name }, { shown }] = await findLive(here, SecretId);
    shown.RotationEnabled = false;
    return { ARN, Name };
  },
};
