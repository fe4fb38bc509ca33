import { invalid, type LogsInventory, type LogsMends, parsed } from "./state.ts";
import { forgetTags, tagsOf } from "./tags.ts";

export const destinationInventory: LogsInventory = {
  Destination: {
    operations: /Destination|[tT]ag/,
    list: async ({ all }) =>
      (await all("DescribeDestinations", "destinations")).map(({ destinationName: id, arn }) => ({ id, arn })),
    describe: async (context, { arn }) => ({ tags: await tagsOf(context, arn) }),
  },
};

export const destinationMends: LogsMends = {
  // moto takes tags here, with which Terraform has seen AWS fail.
  PutDestination(input, { moto }) {
    if (input.tags) throw invalid("Could not deliver test message to specified destination.");
    return moto.putDestination(input);
  },
  // moto keeps the text as it was sent. AWS lays it out anew, and leaves an account's id as it is.
  PutDestinationPolicy: (input, { moto }) =>
    moto.putDestinationPolicy({ ...input, accessPolicy: JSON.stringify(parsed(input.accessPolicy), undefined, 2) }),
  async DeleteDestination(input, context) {
    await context.moto.deleteDestination(input);
    await forgetTags(context, `destination:${input.destinationName ?? ""}`);
    return {};
  },
};
