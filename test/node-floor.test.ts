/** An update of the SDK may drop the oldest Node that we support. npm would only warn. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { minVersion, satisfies } from "semver";
import { expect, test } from "vitest";

const read = (file: string) => JSON.parse(readFileSync(join(projectRoot(), file), "utf8"));

test("every package of the AWS SDK supports the oldest Node that we do", () => {
  const floor = minVersion(read("package.json").engines.node)!;
  const sdk = Object.entries<any>(read("package-lock.json").packages).filter(([path]) =>
    /@(aws-sdk|smithy)\/[^/]+$/.test(path),
  );
  expect(sdk).not.toEqual([]);
  const tooNew = sdk.filter(([, { engines }]) => !satisfies(floor, engines?.node ?? "*")).map(([path]) => path);
  expect(tooNew, "see docs/contributing/schema-updates.md").toEqual([]);
});
