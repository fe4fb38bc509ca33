import type { Placeholders } from "@hawser/binding";

export const placeholders: Placeholders = {
  kinds: { Secret: { forProvider: (name) => ({ name, recoveryWindowInDays: 0 }), namedByAws: true } },
};
