/** What a user really wrote for a resource plans no change against what AWS then said of it. */
import type { ObjectPlan } from "../../../../apps/cli/src/plan/result.ts";
import { departuresOf, planned, validationErrors } from "./commands.ts";
import { idOf, regionOf, withParent } from "./descriptions.ts";
import { whyNotImported } from "./expectations.ts";
import type { Input } from "./folder.ts";
import type { Replay, Result } from "./replay.ts";

/** Scenarios go on to change their resources, so only the earliest description is of what the user wrote. */
function earliestOf({ descriptions }: Replay, { scenario, kind, id }: Input) {
  const own = descriptions
    .filter(
      (each) =>
        each.recording.scenario === scenario && idOf(each) === id && !whyNotImported(each.sort.expected, each.value),
    )
    .filter(({ sort }) => sort.kinds.some(({ table }) => table.kind === kind))
    .sort((a, b) => a.recording.source.localeCompare(b.recording.source, "en", { numeric: true }));
  const by = (verb: RegExp) => own.find(({ recording }) => verb.test(recording.operation));
  return by(/^(Describe|Get)/) ?? own[0];
}

function departuresBesides(held: string, plan: ObjectPlan): string[] {
  const changes = plan.changes.filter(({ path, action }) => path !== held || action !== "refuse");
  const isTold = plan.notes.some((note) => note.includes(`${held} was not applied`));
  return [...departuresOf({ ...plan, changes }), ...(isTold ? [] : [`plan does not say that it holds ${held} back`])];
}

async function problemsOf(replay: Replay, input: Input): Promise<string[]> {
  const earliest = earliestOf(replay, input);
  if (!earliest) return ["its scenario has no description of it"];
  const description = withParent(earliest, replay.descriptions, replay.sorts, input.forProvider);
  const object = {
    apiVersion: `${replay.family.name}.aws.upbound.io/${input.version}`,
    kind: input.kind,
    metadata: { name: "recorded", annotations: { "crossplane.io/external-name": input.id } },
    spec: { forProvider: { ...replay.regionField(regionOf(description)), ...input.forProvider } },
  };
  const errors = await validationErrors([object]);
  if (errors.length > 0) return errors;
  const held = description.sort.expected.fieldToHold?.(input.forProvider, description.value);
  const plans = await replay.holding(description, (aws) => planned(aws, [object]));
  return plans.flatMap((plan) => (held ? departuresBesides(held, plan) : departuresOf(plan)));
}

export async function checkInput(replay: Replay, input: Input): Promise<Result> {
  return {
    family: replay.family.name,
    kinds: [input.kind],
    check: "input",
    name: `${input.id} from ${input.from} in ${input.scenario}`,
    problems: await problemsOf(replay, input).catch((error: unknown) => [String(error)]),
  };
}
