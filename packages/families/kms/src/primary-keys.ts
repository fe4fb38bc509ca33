/** Making a key that is no replica, and finding it again when the answer was lost. */
import { AwsError } from "@hawser/aws";
import { type Context, type Hooks, TOKEN_TAG } from "@hawser/binding";
import type { AnyKey } from "./key-types.ts";
import { lockoutCheckOf } from "./keys.ts";

const AT_ONCE = 10;

async function tokenOn({ list }: Context<AnyKey>, KeyId: string): Promise<string | undefined> {
  try {
    const tags = await list("ListResourceTags", "Tags", { KeyId });
    return tags.find(({ TagKey }) => TagKey === TOKEN_TAG)?.TagValue;
  } catch (error) {
    // Each key's own policy says who may read it, so most accounts have some that are closed to us.
    if (error instanceof AwsError && (error.class === "denied" || error.code === "NotFoundException")) return undefined;
    throw error;
  }
}

export const primaryHooks: Hooks<AnyKey> = {
  /** A key has no name, and the listing has only ids. */
  async candidates(context, _key, token) {
    const ids = (await context.list("ListKeys", "Keys", { Limit: 1000 })).flatMap(({ KeyId }) => KeyId ?? []);
    const found: string[] = [];
    for (let at = 0; at < ids.length; at += AT_ONCE) {
      const some = ids.slice(at, at + AT_ONCE);
      const tokens = await Promise.all(some.map((id) => tokenOn(context, id)));
      found.push(...some.filter((_id, index) => token !== undefined && tokens[index] === token));
    }
    return found;
  },
  create({ request, spec }, standard) {
    if (spec.customKeyStoreId) request.Origin = spec.xksKeyId ? "EXTERNAL_KEY_STORE" : "AWS_CLOUDHSM";
    Object.assign(request, lockoutCheckOf(spec));
    return standard();
  },
};
