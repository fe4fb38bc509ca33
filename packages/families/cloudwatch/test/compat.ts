import type { CompatFacts } from "@hawser/testkit";

export default {} satisfies CompatFacts;
