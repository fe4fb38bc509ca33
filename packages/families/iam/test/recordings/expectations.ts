import type { Expectations } from "@hawser/testkit";

export default {
  whyNotImported({ Arn = "", Path = "" }) {
    if (Arn.includes(":aws:policy/")) return "AWS's own policy";
    return /^\/aws-(service-role|reserved)\//.test(Path) ? "a service's own role" : undefined;
  },
} satisfies Expectations;
