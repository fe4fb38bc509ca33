import type { Placeholders } from "@hawser/binding";

export const placeholders: Placeholders = {
  kinds: { Topic: { forProvider: (name) => (name.endsWith(".fifo") ? { fifoTopic: true } : {}) } },
};
