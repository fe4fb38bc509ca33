import type { Family } from "@hawser/catalog";
import { expect, test } from "vitest";
import type { World } from "./world.ts";

/** As the last test of a file: whatever the others found quiet and left alone is still so for longer, and from cold. */
export function testQuietAcrossRestart(worldOf: () => World, family: Family) {
  test("what was quiet stays quiet over a restart and ten polls", async () => {
    const world = worldOf();
    const untouched = [];
    for (const { tenant, object } of world.watched.values()) {
      const now = await world.view(object);
      if (now?.metadata.resourceVersion === object.metadata.resourceVersion) untouched.push({ tenant, object });
    }
    expect(untouched).not.toEqual([]);
    const watching = untouched.map(({ tenant, object }) => tenant.writesOver(object, 10));
    await world.sandbox.provider(family).restart();
    expect((await Promise.all(watching)).flat()).toEqual([]);
  });
}
