import type { TagSettings } from "@hawser/binding";

/** Each noun has tag calls of its own. `by` is the status field that they take, such as `id` for a name, or `arn`. */
export const tagCallsOf = (noun: string, by: string): TagSettings => ({
  add: `Tag${noun}`,
  remove: `Untag${noun}`,
  list: `List${noun}Tags`,
  by,
});
