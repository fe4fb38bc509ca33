/** AWS answers a create that repeats an existing resource's settings with that resource, as if it were new. */
import { AwsError } from "@hawser/aws";
import { type Context, TOKEN_TAG } from "@hawser/binding";
import { asFields, asList, asText, type Fields } from "@hawser/runtime";
import type { LBTypes } from "../generated/lb.types.ts";

/** Every kind with tags has this call. */
type Tagged = Omit<LBTypes, "operations"> & { operations: Pick<LBTypes["operations"], "DescribeTags"> };
type Call = Context<Tagged>["call"];

/** It leaves the outcome open, so the create is then looked for by its token, like one whose answer was lost. */
class UnprovenCreate extends Error {
  readonly awaits = "proof that the resource in AWS's answer is the one that this object created";
}

const tokenIn = (tags: unknown): unknown => asFields(asList(tags).find((tag) => asFields(tag).Key === TOKEN_TAG)).Value;

const refusesTags = (error: unknown): boolean =>
  error instanceof AwsError && error.detail.includes("cannot specify tags on creation");

/** The name was free a moment ago, and somebody may have taken it since. Only our token shows that nobody did. */
export async function createOwn(
  { call, request }: { call: Call; request: Fields },
  standard: () => Promise<Fields>,
  noun: "LoadBalancer" | "TargetGroup" | "Listener",
): Promise<Fields> {
  let response: Fields;
  try {
    response = await standard();
  } catch (error) {
    if (!refusesTags(error)) throw error;
    // AWS has refused tags for the parts of a gateway load balancer. They then follow as an update.
    delete request.Tags;
    return standard();
  }
  const arn = asText(asFields(asList(response[`${noun}s`])[0])[`${noun}Arn`]) ?? "";
  const { TagDescriptions } = await call("DescribeTags", { ResourceArns: [arn] }).catch((cause: unknown) => {
    // A refusal of this read must not pass for a refusal of the create.
    throw new UnprovenCreate(`the tags of ${arn} cannot be read yet`, { cause });
  });
  if (tokenIn(TagDescriptions?.[0]?.Tags) === tokenIn(request.Tags)) return response;
  throw new UnprovenCreate(`${arn} does not show this object's token`);
}

/** Terraform's form of a name that the spec leaves open. It is the same for each try at one create. */
export const generatedName = (prefix: string, token: string): string => prefix + token.slice(0, 26);
