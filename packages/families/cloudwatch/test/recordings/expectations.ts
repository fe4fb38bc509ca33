import type { Expectations } from "@hawser/testkit";

/** One recorder puts a word in place of times, and `<placeholders>` in place of names. */
function restored(_member: string, value: unknown) {
  if (typeof value !== "string") return value;
  if (value === "timestamp") return "2024-01-01T00:00:00Z";
  return value
    .replaceAll("<partition>", "aws")
    .replaceAll("<region>", "us-east-1")
    .replace(/<([\w-]+)(?::(\d+))?>/g, "$1$2");
}

export default {
  restore: (response) => JSON.parse(JSON.stringify(response), restored),
  zeroIsAChoice: /\.(threshold|actionsEnabled)$/,
} satisfies Expectations;
