import { AwsError } from "@hawser/aws";
import type { ResourceContext } from "@hawser/binding";
import type { AccountSettingDefaultTypes as Types } from "../../../generated/account-setting-default.types.ts";

/** The settings that have no `disabled`, with the value that a new account has. */
const NEUTRAL: Record<string, string> = { fargateTaskRetirementWaitPeriod: "7", defaultLogDriverMode: "non-blocking" };

/** A default cannot be unset, so it is switched off as upstream does it. AWS has made some settings permanent. */
export async function switchOff({ call, resource: { name } }: ResourceContext<Types>): Promise<"keep"> {
  try {
    await call("PutAccountSettingDefault", { name, value: NEUTRAL[name ?? ""] ?? "disabled" });
  } catch (error) {
    // AWS has no code of its own for this refusal.
    const permanent =
      error instanceof AwsError &&
      error.code === "InvalidParameterException" &&
      /no longer disable/i.test(error.detail);
    if (!permanent) throw error;
  }
  return "keep";
}
