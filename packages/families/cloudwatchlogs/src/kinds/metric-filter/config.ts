import { byListing, defineKind, exact, fromResource, nameAsIdentifier } from "@hawser/binding";
import { asText } from "@hawser/runtime";
import type { MetricFilterTypes } from "../../../generated/metric-filter.types.ts";
import family from "../../family.ts";

const trimmed = (pattern: unknown): string => asText(pattern)?.trim() ?? "";

export default defineKind<MetricFilterTypes>(family, "MetricFilter", {
  externalName: nameAsIdentifier("filterName", { within: "logGroupName", sentAs: ["filterNamePrefix"] }),
  create: "PutMetricFilter",
  read: "DescribeMetricFilters",
  pickFrom: "metricFilters",
  bulk: byListing(),
  update: "PutMetricFilter",
  updateReplaces: true,
  // The API has no field for these, and an edit must not clear them.
  updateWith: {
    fieldSelectionCriteria: fromResource("fieldSelectionCriteria"),
    emitSystemFieldDimensions: fromResource("emitSystemFieldDimensions"),
  },
  delete: "DeleteMetricFilter",
  oneWritePer: "logGroupName",
  fields: {
    pattern: {
      sdk: "filterPattern",
      zero: "value",
      encode: trimmed,
      same: exact((want: unknown, have: unknown) => trimmed(want) === trimmed(have)),
    },
    metricTransformation: { sdk: "metricTransformations" },
    "metricTransformation.name": { sdk: "metricName" },
    "metricTransformation.namespace": { sdk: "metricNamespace" },
    "metricTransformation.value": { sdk: "metricValue" },
    "metricTransformation.unit": { default: "None" },
    "metricTransformation.dimensions": { zero: "unset" },
    "metricTransformation.defaultValue": {
      same: exact((want: unknown, have: unknown) => Number(want) === Number(have)),
    },
  },
});
