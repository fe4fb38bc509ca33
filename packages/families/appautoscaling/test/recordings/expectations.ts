import type { Expectations } from "@hawser/testkit";

export default {
  folder: "application-autoscaling",
  addressOf: (_kind, { ServiceNamespace, ScalableDimension }) => ({
    place: { serviceNamespace: ServiceNamespace, scalableDimension: ScalableDimension },
  }),
  chosenByAws: [[/^Target\.roleArn$/, (arn) => arn.includes(":role/aws-service-role/"), "the service's linked role"]],
  // Each namespace is listed by itself.
  answer: ({ input, subject }, usual) => (input.ServiceNamespace === subject.value.ServiceNamespace ? usual() : {}),
} satisfies Expectations;
