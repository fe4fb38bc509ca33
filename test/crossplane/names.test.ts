import { FAMILIES, ProviderBuilds } from "@hawser/catalog";
import { expect, test } from "vitest";

// Crossplane 2 refuses any change to a managed kind's `spec.names`, even to the order of its categories, and does so
// after it has stopped the old revision. So other names would leave a switch or an upgrade with no provider running.
test.each(FAMILIES.filter((family) => family !== "config"))(
  "the CRDs of %s keep upstream's form of names",
  (family) => {
    const crds = new ProviderBuilds().crds(family);
    expect(crds).not.toEqual([]);
    for (const { metadata, spec } of crds) {
      const { kind } = spec.names;
      expect(spec.names).toEqual({
        kind,
        listKind: `${kind}List`,
        singular: kind.toLowerCase(),
        plural: metadata.name.split(".")[0],
        categories: ["crossplane", "managed", "aws"],
      });
    }
  },
);
