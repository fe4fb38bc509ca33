/** The refusals that pass by themselves. */
import type { PassingRefusal } from "@hawser/binding";

/** For one that is named with no reference, and so may be made at the same time. */
export const newRepository: PassingRefusal = { code: "RepositoryNotFoundException", for: "its repository" };

/** AWS says the same of a role that is seconds old as of a policy that is wrong. */
export const newPrincipal: PassingRefusal = {
  code: "InvalidParameterException",
  message: /Invalid (repository|registry) policy provided|Principal not found/,
  for: "AWS to accept the policy, whose principals may be new",
};

/** A secret and its value are two objects, and a rule can name only an ARN. */
export const newSecret: PassingRefusal[] = ["SecretNotFoundException", "UnableToAccessSecretException"].map((code) => ({
  code,
  for: "the secret in credentialArn to be readable",
}));
