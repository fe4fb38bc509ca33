import type { PassingRefusal } from "@hawser/binding";

export const otherChange: PassingRefusal = { code: "ConcurrentModification", for: "another change to end" };
