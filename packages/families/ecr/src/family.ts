import { defineFamily } from "@hawser/binding";

export default defineFamily({
  name: "ecr",
  sdk: { package: "@aws-sdk/client-ecr", client: "ECRClient" },
  tags: { add: "TagResource", remove: "UntagResource", list: "ListTagsForResource" },
});
