import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { MetricStream } from "../generated/metric-stream.ts";

const spec = { name: "export", firehoseArn: "firehose", roleArn: "role", outputFormat: "json" };
const LIVE = {
  Name: "export",
  FirehoseArn: "firehose",
  RoleArn: "role",
  OutputFormat: "json",
  IncludeLinkedAccountsMetrics: false,
};
const imported = { annotations: { [ANNOTATIONS.externalName]: "export" } };

function streams(more: object = {}) {
  const aws = { stream: { ...LIVE, ...more } as object };
  const s = new Scripted(MetricStream, {
    GetMetricStream: () => aws.stream,
    ListMetricStreams: () => ({ Entries: [aws.stream] }),
    PutMetricStream(input) {
      if (input.IncludeFilters?.[0].Namespace === "bad") throw refusal();
      aws.stream = input;
    },
  });
  return { s, aws };
}

test("a stranger's stream of the same name is not overwritten", async () => {
  const { s } = streams({ RoleArn: "theirs" });
  await s.apply(spec);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("did not create it"), []]);
});

test("an adopted stream changes its sort of filter, and is never left with none", async () => {
  const ExcludeFilters = [{ Namespace: "AWS/Usage" }];
  const { s, aws } = streams({ ExcludeFilters });
  await s.given({ ...spec, excludeFilter: [{ namespace: "AWS/Usage" }] }, imported);
  await s.edit({ excludeFilter: null, includeFilter: [{ namespace: "bad" }], roleArn: "other" });
  expect(aws.stream).toEqual({ ...LIVE, RoleArn: "other", ExcludeFilters });
  await s.edit({ includeFilter: [{ namespace: "Shop", metricNames: [] }] }, PAST_A_POLL);
  expect(aws.stream).toEqual({ ...LIVE, RoleArn: "other", IncludeFilters: [{ Namespace: "Shop" }] });
  expect(s.conditions).toMatchObject(READY);
});

test("a stopped stream is left so, with a warning", async () => {
  const { s } = streams({ State: "stopped" });
  await s.apply(spec, imported);
  expect([s.conditions, s.writes]).toMatchObject([{ ...READY, Warning: expect.stringContaining("stopped") }, []]);
});
