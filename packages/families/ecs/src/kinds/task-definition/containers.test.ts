import fc from "fast-check";
import { expect, test } from "vitest";
import { sameContainers } from "./containers.ts";

const seeded = { seed: 1, numRuns: 300 };
const same = (want, have, networkMode = "bridge") =>
  sameContainers(JSON.stringify(want), JSON.stringify(have), { have: { networkMode } });

const name = fc.stringMatching(/^[A-Za-z][\w-]{0,6}$/);
const named = <T extends { name: string }>(item: fc.Arbitrary<T>, minLength = 0) =>
  fc.uniqueArray(item, { selector: (each) => each.name, minLength, maxLength: 4 });
const port = fc.integer({ min: 1, max: 65_534 });
const container = fc.record(
  {
    name,
    image: name,
    cpu: fc.nat(1024),
    essential: fc.boolean(),
    command: fc.array(fc.string(), { maxLength: 3 }),
    environment: named(fc.record({ name, value: fc.string() })),
    secrets: named(fc.record({ name, valueFrom: name })),
    dockerLabels: fc.dictionary(name, fc.string(), { maxKeys: 3 }),
    portMappings: fc.array(
      fc.record({ containerPort: port, protocol: fc.constantFrom("tcp", "udp") }, { requiredKeys: ["containerPort"] }),
      { maxLength: 3 },
    ),
    healthCheck: fc.record(
      { command: fc.constant(["CMD", "true"]), retries: fc.integer({ min: 1, max: 10 }) },
      { requiredKeys: ["command"] },
    ),
  },
  { requiredKeys: ["name", "image"] },
);
const containers = named(container, 1);
const networkMode = fc.constantFrom("bridge", "awsvpc", "host");

/** What ECS may answer for these containers: defaults filled in, and whatever has no order in another one. */
const asStored = (written: any[], mode: string) =>
  written.toReversed().map((each) => ({
    essential: true,
    cpu: 0,
    mountPoints: [],
    volumesFrom: [],
    ...each,
    environment: (each.environment ?? []).toReversed(),
    secrets: each.secrets?.toReversed(),
    healthCheck: each.healthCheck && { interval: 30, retries: 3, timeout: 5, ...each.healthCheck },
    portMappings: (each.portMappings ?? []).map((mapping) => ({
      protocol: "tcp",
      hostPort: mode === "bridge" ? 0 : mapping.containerPort,
      ...mapping,
    })),
  }));

test("what ECS fills in or reorders is no difference, from either side", () => {
  const property = fc.property(containers, networkMode, (written, mode) => {
    expect(same(written, asStored(written, mode), mode)).toBe(true);
    expect(same(asStored(written, mode), written, mode)).toBe(true);
  });
  fc.assert(property, seeded);
});

test("the layout of the JSON and the letter case of its keys are no difference", () => {
  const property = fc.property(containers, fc.nat(4), (written, indent) => {
    const shouted = written.map((each) =>
      Object.fromEntries(
        Object.entries(each)
          .map(([key, value]) => [key.toUpperCase(), value])
          .toReversed(),
      ),
    );
    const text = `\n${JSON.stringify(shouted, null, indent)}\n`;
    expect(sameContainers(text, JSON.stringify(written), { have: {} })).toBe(true);
  });
  fc.assert(property, seeded);
});

const edits: Record<string, (container: any) => object> = {
  image: ({ image }) => ({ image: `${image}:2` }),
  cpu: ({ cpu = 0 }) => ({ cpu: Number(cpu) + 1 }),
  essential: ({ essential = true }) => ({ essential: !essential }),
  "an empty argument": ({ command = [] }) => ({ command: [...command, ""] }),
  "an empty variable": ({ environment = [] }) => ({ environment: [...environment, { name: "_NEW", value: "" }] }),
  "an empty label": ({ dockerLabels }) => ({ dockerLabels: { ...dockerLabels, _new: "" } }),
  "a port": ({ portMappings = [] }) => ({ portMappings: [...portMappings, { containerPort: 65_535 }] }),
  retries: ({ healthCheck }) => ({ healthCheck: { ...healthCheck, retries: Number(healthCheck?.retries ?? 3) + 1 } }),
};

test.each(Object.keys(edits))("an edit to any one container is a difference: %s", (edit) => {
  const property = fc.property(containers, networkMode, fc.nat(), (written, mode, lot) => {
    const at = lot % written.length;
    const edited = written.with(at, { ...written[at]!, ...edits[edit]!(written[at]) });
    expect(same(edited, asStored(written, mode), mode)).toBe(false);
    expect(same(written, asStored(edited, mode), mode)).toBe(false);
  });
  fc.assert(property, seeded);
});

test("the order of a command matters, and that of two variables with one name", () => {
  const property = fc.property(container, fc.uniqueArray(fc.string(), { minLength: 2 }), (base, words) => {
    const withCommand = (command) => [{ ...base, command }];
    const withValues = (values) => [{ ...base, environment: values.map((value) => ({ name: "MODE", value })) }];
    expect(same(withCommand(words), withCommand(words.toReversed()))).toBe(false);
    expect(same(withValues(words), withValues(words.toReversed()))).toBe(false);
  });
  fc.assert(property, seeded);
});

test("a host port equal to the container's is implied only where the two share a network", () => {
  const property = fc.property(port, networkMode, (containerPort, mode) => {
    const withPort = (more) => [{ name: "web", portMappings: [{ containerPort, ...more }] }];
    expect(same(withPort({ hostPort: containerPort }), withPort({}), mode)).toBe(mode !== "bridge");
  });
  fc.assert(property, seeded);
});

test("letter case matters in a label's key, and not in a protocol", () => {
  expect(same([{ dockerLabels: { Team: "a" } }], [{ dockerLabels: { team: "a" } }])).toBe(false);
  expect(same([{ portMappings: [{ protocol: "UDP" }] }], [{ portMappings: [{ protocol: "udp" }] }])).toBe(true);
});

test("only a log router's user is taken to be 0 when it names none", () => {
  const router = { name: "logs", firelensConfiguration: { type: "fluentbit" } };
  expect(same([router], [{ ...router, user: "0" }])).toBe(true);
  expect(same([router], [{ ...router, user: "1337" }])).toBe(false);
  expect(same([{ name: "web" }], [{ name: "web", user: "0" }])).toBe(false);
});

test("a restart policy's period is 300 seconds unless it is given", () => {
  const restarting = (more: object = {}) => [{ name: "web", restartPolicy: { enabled: true, ...more } }];
  expect(same(restarting(), restarting({ restartAttemptPeriod: 300 }))).toBe(true);
  expect(same(restarting(), restarting({ restartAttemptPeriod: 60 }))).toBe(false);
});
