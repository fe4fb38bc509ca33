import type { Expectations } from "@hawser/testkit";

function urlOf(arn: string) {
  const [, , , region, account, name] = arn.split(":");
  return `https://sqs.${region}.amazonaws.com/${account}/${name}`;
}

export default {
  // A response has no URL. One without an ARN answered a request for a single attribute, and some ARNs are placeholders.
  describedIn: (_kind, { response }) =>
    /^arn:[^<]+$/.test(response.Attributes?.QueueArn ?? "")
      ? [{ ...response, QueueUrl: urlOf(response.Attributes.QueueArn) }]
      : [],
  chosenByAws: [
    [/^Queue\.kmsDataKeyReusePeriodSeconds$/, (seconds) => seconds === 300, "the default"],
    [/^Queue\.(policy|redrivePolicy|redriveAllowPolicy)$/, () => true, "each is an object of its own"],
  ],
  answer: ({ operation, subject }, usual) =>
    operation === "ListQueues" ? { QueueUrls: [subject.value.QueueUrl] } : usual(),
} satisfies Expectations;
