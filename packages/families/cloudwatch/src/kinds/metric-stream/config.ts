import { arnOf, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { MetricStreamTypes } from "../../../generated/metric-stream.types.ts";
import family from "../../family.ts";
import { dropEmptyLists, Exclusions } from "../../puts.ts";

const RENAMED = { excludeFilter: "ExcludeFilters", includeFilter: "IncludeFilters" };
const filters = new Exclusions({ excludeFilter: ["includeFilter"], includeFilter: ["excludeFilter"] }, RENAMED);

export default defineKind<MetricStreamTypes>(family, "MetricStream", {
  externalName: identifierFromProvider("Name", { uniqueBy: "name" }),
  token: "tag",
  incarnation: "CreationDate",
  createdAt: "CreationDate",
  create: "PutMetricStream",
  read: "GetMetricStream",
  list: "ListMetricStreams",
  update: "PutMetricStream",
  delete: "DeleteMetricStream",
  fields: {
    // Upstream requires it, where Terraform would make one up.
    name: { update: createOnly, keep: { type: "string", required: true } },
    // Upstream takes it from the delivery stream's spec, which has it only once it is late-initialised.
    firehoseArn: { ref: arnOf("firehose/DeliveryStream") },
    // With neither filter, every metric of the account is streamed, and paid for.
    excludeFilter: { sdk: RENAMED.excludeFilter, together: "filters", lateInit: filters.allows("excludeFilter") },
    includeFilter: { sdk: RENAMED.includeFilter, together: "filters", lateInit: filters.allows("includeFilter") },
    includeLinkedAccountsMetrics: { default: false },
    statisticsConfiguration: { sdk: "StatisticsConfigurations" },
    "statisticsConfiguration.includeMetric": { sdk: "IncludeMetrics" },
  },
  hooks: {
    create({ request }, standard) {
      dropEmptyLists(request);
      return standard();
    },
    beforeUpdate({ request, want }) {
      request.IncludeLinkedAccountsMetrics ??= false;
      filters.dropFrom(request, want);
      dropEmptyLists(request);
    },
    notices: ({ resource }) =>
      resource.State === "stopped" ? ["the stream is stopped, and sends nothing until somebody starts it in AWS"] : [],
  },
});
