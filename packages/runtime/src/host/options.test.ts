import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FLAGS, IGNORED_FLAGS, variablesOf } from "./flags.ts";
import { parseOptions, UsageError } from "./options.ts";

const parse = (line: string, env = {}) => parseOptions(line.split(" ").filter(Boolean), env);

test("the defaults are provider-upjet-aws's", () => {
  expect(parse("")).toMatchObject({
    debug: false,
    syncMs: 3_600_000,
    pollMs: 600_000,
    pollStateMetricMs: 5000,
    maxReconcileRate: 100,
    skipDefaultTags: false,
    leaderElection: false,
    enableManagementPolicies: true,
    webhookPort: 9443,
    metricsAddress: { host: "", port: 8080 },
    healthProbeAddress: { host: "", port: 8081 },
    certsDir: "/tls/server",
    certsDirIsDefault: true,
    leaseDurationMs: 60_000,
    renewDeadlineMs: 50_000,
  });
});

test.each([
  ["-dl -s 2h", {}, { debug: true, leaderElection: true, syncMs: 7_200_000 }],
  ["--no-enable-management-policies", {}, { enableManagementPolicies: false }],
  ["--enable-management-policies=false --debug=True", {}, { enableManagementPolicies: false, debug: true }],
  ["--poll 1m --poll=2m --debug --no-debug", {}, { pollMs: 120_000, debug: false }],
  ["", { PROVIDER_POLL: " 1m ", PROVIDER_MAX_RECONCILE_RATE: "7" }, { pollMs: 60_000, maxReconcileRate: 7 }],
  ["", { LEADER_ELECTION: "false", ENABLE_CHANGE_LOGS: "1" }, { leaderElection: false, enableChangelogs: true }],
  ["--no-leader-election", { LEADER_ELECTION: "true" }, { leaderElection: false }],
  ["", { CERTS_DIR: "", TLS_SERVER_CERTS_DIR: "/a", WEBHOOK_TLS_CERT_DIR: "/b" }, { certsDir: "/a" }],
  ["--certs-dir /tls/server", {}, { certsDirIsDefault: false }],
  ["--certs-dir=", { CERTS_DIR: "/a" }, { certsDir: "" }],
  ["--aws-rate-scale .5", {}, { awsRateScale: 0.5 }],
  [
    "",
    { PROVIDER_DEFAULT_TAGS: "team = data, url=a=b,empty=" },
    { defaultTags: { team: "data", url: "a=b", empty: "" } },
  ],
  [
    "",
    { PROVIDER_WATCH_LABEL_SELECTOR: "a.io/shard notin (a, b),!x,y!=z" },
    { watchLabelSelector: "a.io/shard notin (a, b),!x,y!=z" },
  ],
  ["--metrics-bind-address 0", {}, { metricsAddress: "off" }],
  ["", { HEALTH_PROBE_BIND_ADDRESS: "[::1]:90" }, { healthProbeAddress: { host: "::1", port: 90 } }],
])("%j with %j", (line, env, expected) => expect(parse(line, env)).toMatchObject(expected));

test("Terraform's flags change nothing", () => {
  expect(parse("--provider-ttl=100 --terraform-version 1.5.5 --terraform-provider-source=a/b")).toEqual(parse(""));
});

test.each([
  ["--pol 1m", {}, /^unknown option '--pol'.*--poll.*$/],
  ["--poll", {}, /^option '--poll <duration>' argument missing$/],
  ["--poll 10", {}, /^--poll is "10": expected a duration.*$/],
  ["--poll 0s", {}, /above zero/],
  ["--sync 1000h", {}, /at most 576h/],
  ["--debug=maybe", {}, /^--debug is "maybe": expected true or false$/],
  ["--debug false", {}, /^unexpected argument "false"$/],
  ["--max-reconcile-rate 0", {}, /above zero/],
  ["--metrics-bind-address 8080", {}, /such as :8080/],
  ["--aws-rate-scale=-1", {}, /zero or more/],
  ["--default-tags team", {}, /pairs such as/],
  ["--default-tags a=b,aws:c=d", {}, /aws:/],
  ["--watch-label-selector shard:a", {}, /a label selector/],
  ["--renew-deadline 2m", {}, /--lease-duration/],
  ["", { WEBHOOK_PORT: "70000" }, /^WEBHOOK_PORT is "70000"/],
])("%j with %j is refused in one line", (line, env, message) => {
  expect(() => parse(line, env)).toThrow(UsageError);
  expect(() => parse(line, env)).toThrow(message);
});

test("the manual lists every flag and variable", () => {
  const manual = readFileSync(new URL("../../../../docs/running.md", import.meta.url), "utf8");
  const flags = [...Object.values(FLAGS).map(({ name }) => name), ...IGNORED_FLAGS].map((name) => `--${name}`);
  const names = [...flags, ...Object.values(FLAGS).flatMap(variablesOf)];
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
