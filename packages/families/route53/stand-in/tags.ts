/** moto either adds or removes in one call, and takes any number. */
import { invalid, type Route53Mends, type State } from "./state.ts";

const MAX_PER_CALL = 10;

function tagsOf(state: State, type: string | undefined, id = ""): Record<string, string> {
  (type === "hostedzone" ? state.zones : state.healthChecks).need(id);
  return state.tags.get(id) ?? {};
}

export const tagMends: Route53Mends = {
  ChangeTagsForResource({ ResourceType, ResourceId = "", AddTags = [], RemoveTagKeys = [] }, { state }) {
    const kept = Object.entries(tagsOf(state, ResourceType, ResourceId)).filter(
      ([key]) => !RemoveTagKeys.includes(key),
    );
    if (Math.max(AddTags.length, RemoveTagKeys.length) > MAX_PER_CALL) throw invalid("A call takes at most 10 tags.");
    state.tags.set(
      ResourceId,
      Object.fromEntries([...kept, ...AddTags.map(({ Key = "", Value = "" }) => [Key, Value] as const)]),
    );
    return {};
  },
  ListTagsForResource({ ResourceType, ResourceId }, { state }) {
    const Tags = Object.entries(tagsOf(state, ResourceType, ResourceId)).map(([Key, Value]) => ({ Key, Value }));
    return { ResourceTagSet: { ResourceType, ResourceId, Tags } };
  },
};
