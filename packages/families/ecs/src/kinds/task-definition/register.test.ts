import { expect, test } from "vitest";
import { sameContainers } from "./containers.ts";
import { withoutRefusedBlanks } from "./register.ts";

const sent = (request: Record<string, unknown>): Promise<Record<string, unknown>> =>
  withoutRefusedBlanks({ request }, () => Promise.resolve(structuredClone(request)));

test("an empty item of a container's list is neither sent nor missed", async () => {
  const written = [{ name: "web", command: ["serve", ""], environment: [{}, { name: "A" }], mountPoints: [{}] }];
  const { containerDefinitions } = await sent({ containerDefinitions: written });
  expect(containerDefinitions).toEqual([
    { name: "web", command: ["serve", ""], environment: [{ name: "A" }], mountPoints: [] },
  ]);
  expect(sameContainers(JSON.stringify(written), JSON.stringify(containerDefinitions), { have: {} })).toBe(true);
});

test.each([
  [{ scope: "task", autoprovision: false }, { scope: "task" }],
  [
    { scope: "shared", autoprovision: false },
    { scope: "shared", autoprovision: false },
  ],
])("a Docker volume with %j is registered with %j", async (written, expected) => {
  const { volumes } = await sent({ volumes: [{ dockerVolumeConfiguration: written }] });
  expect(volumes).toEqual([{ dockerVolumeConfiguration: expected }]);
});
