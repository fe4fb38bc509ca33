import { AwsError } from "@hawser/stand-in";

export const invalidValue = (message: string): AwsError => new AwsError("InvalidParameterValue", message);
export const invalidCombination = (message: string): AwsError => new AwsError("InvalidParameterCombination", message);
export const invalidState = (message: string): AwsError => new AwsError("InvalidDBInstanceStateFault", message);

/** Identifiers are stored in lower case. */
export function checkedIdentifier(identifier: string, longest = 63): string {
  if (identifier.length > longest || !/^[a-z](-?[a-z0-9])*$/i.test(identifier)) {
    throw invalidValue(`"${identifier}" is not a valid identifier.`);
  }
  return identifier.toLowerCase();
}
