import type { Conversion } from "../conversion.ts";

export const WIDGET_CONVERSION: Conversion = {
  group: "example.test",
  kind: "Widget",
  versions: { v1: { lists: ["network"] }, v2: { lists: [] } },
};
