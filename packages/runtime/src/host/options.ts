import { Command, CommanderError, Option } from "commander";
import { mapValues } from "../json.ts";
import { onOrOff } from "./flag-values.ts";
import { type Flag, FLAGS, IGNORED_FLAGS, variablesOf } from "./flags.ts";

type FlagValues = { [Key in keyof typeof FLAGS]: NonNullable<ReturnType<(typeof FLAGS)[Key]["type"]["parse"]>> };

export interface ProviderOptions extends FlagValues {
  /** Neither a flag nor a variable named the folder, so it may well not exist. */
  certsDirIsDefault: boolean;
}

type Environment = Record<string, string | undefined>;

/** Text for a setting, and the flag or variable that it came from. */
interface Setting {
  text: string;
  source: string;
}

/** The command line cannot be run. The message is one line. */
export class UsageError extends Error {}

/** The message is the help text. */
export class HelpRequest extends Error {}

const flags: Record<string, Flag<unknown>> = FLAGS;

const isSwitch = (flag: Flag<unknown>): boolean => flag.type === onOrOff;

/** `argv` holds the arguments alone, without the program. A flag wins over its variable. */
export function parseOptions(argv: readonly string[], env: Environment): ProviderOptions {
  const given = readCommandLine(argv);
  const settingOf = (flag: Flag<unknown>): Setting | undefined => given.get(flag) ?? readVariable(flag, env);
  const values = mapValues(flags, (flag) => valueOf(flag, settingOf(flag))) as FlagValues;
  if (!(values.retryPeriodMs < values.renewDeadlineMs && values.renewDeadlineMs < values.leaseDurationMs)) {
    throw new UsageError("--retry-period must be shorter than --renew-deadline, and that than --lease-duration");
  }
  return { ...values, certsDirIsDefault: settingOf(FLAGS.certsDir) === undefined };
}

function valueOf<T>({ name, type, fallback }: Flag<T>, setting: Setting | undefined): T {
  const { text, source } = setting ?? { text: fallback, source: `--${name}` };
  const value = type.parse(text.trim());
  if (value === undefined) throw new UsageError(`${source} is ${JSON.stringify(text)}: expected ${type.expected}`);
  return value;
}

/** An empty variable counts as unset. */
function readVariable(flag: Flag<unknown>, env: Environment): Setting | undefined {
  return variablesOf(flag)
    .map((source) => ({ source, text: env[source] ?? "" }))
    .find(({ text }) => text.trim() !== "");
}

function readCommandLine(argv: readonly string[]): Map<Flag<unknown>, Setting> {
  const given = new Map<Flag<unknown>, Setting>();
  const quiet = (): void => undefined;
  const command = new Command("provider")
    .description("A Crossplane provider for AWS. It finds its cluster through KUBECONFIG, or its pod.")
    .exitOverride()
    .configureOutput({ writeOut: quiet, writeErr: quiet });

  for (const flag of Object.values(flags)) {
    const set = (text: string): unknown => given.set(flag, { text, source: `--${flag.name}` });
    command.addOption(optionFor(flag)).on(`option:${flag.name}`, (text: string | undefined) => set(text ?? "true"));
    if (!isSwitch(flag)) continue;
    command.addOption(new Option(`--no-${flag.name}`).hideHelp()).on(`option:no-${flag.name}`, () => set("false"));
  }
  for (const name of IGNORED_FLAGS) command.addOption(new Option(`--${name} <value>`).hideHelp());

  try {
    command.parse(argv.map(withoutSwitchValue), { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) throw new HelpRequest(command.helpInformation());
    const stray = error.code === "commander.excessArguments";
    const problem = stray ? `unexpected argument ${JSON.stringify(command.args[0])}` : error.message;
    throw new UsageError(problem.replace(/^error: /, "").replaceAll("\n", " "));
  }
  return given;
}

function optionFor(flag: Flag<unknown>): Option {
  const { name, short, type, fallback, help } = flag;
  const spelling = `${short ? `-${short}, ` : ""}--${name}${type.placeholder ? ` <${type.placeholder}>` : ""}`;
  return new Option(
    spelling,
    `${help} (${fallback ? `default: ${fallback}, ` : ""}env: ${variablesOf(flag).join(", ")})`,
  );
}

/** Commander's switches take no value, so `--debug=false` is respelt as `--no-debug`. */
function withoutSwitchValue(argument: string): string {
  const [, name, text = ""] = /^--([^=]+)=(.*)$/s.exec(argument) ?? [];
  const flag = Object.values(flags).find((candidate) => candidate.name === name && isSwitch(candidate));
  if (flag === undefined) return argument;
  return valueOf(flag, { text, source: `--${flag.name}` }) === true ? `--${flag.name}` : `--no-${flag.name}`;
}
