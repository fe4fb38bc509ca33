import type { Placeholders } from "@hawser/binding";

export const placeholders: Placeholders = {
  kinds: { API: { forProvider: { name: "made-up", protocolType: "HTTP" }, namedByAws: true } },
};
