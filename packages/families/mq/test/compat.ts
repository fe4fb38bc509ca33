import type { CompatFacts } from "@hawser/testkit";

export default {
  departures: [
    {
      id: /^users\.mq\S+ \S+ (spec rule|spec\.initProvider required)$/,
      reason:
        "The password may be named in either section. Upstream demands it in forProvider, and in any initProvider.",
    },
    {
      id: /^brokers\.mq\.aws\.upbound\.io v1beta1 spec rule$/,
      reason:
        "Only this old version of upstream's demands `user` at admission. Ours has the rules of the stored version.",
    },
    {
      id: /^(brokers|users)\.mq\S+ \S+ spec\.forProvider\.autoGeneratePassword extra$/,
      reason: "Generated passwords, as upstream has them for databases.",
    },
  ],
} satisfies CompatFacts;
