import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "appautoscaling",
  sdk: { package: "@aws-sdk/client-application-auto-scaling", client: "ApplicationAutoScalingClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
  // AWS may answer overlapping changes to one target with ConcurrentUpdateException.
  defaults: { notFound: ["ObjectNotFoundException"], oneWritePer: "ResourceId" },
});
