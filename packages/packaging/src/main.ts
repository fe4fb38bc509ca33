/** `npm run package` and `npm run push`. */
import { relative, resolve } from "node:path";
import { FAMILIES, type Family } from "@hawser/catalog";
import { Command, Option } from "commander";
import { asArgument } from "./arguments.ts";
import { type BuildOptions, buildPackages, type BuiltPackage, MIB, NO_REGISTRY } from "./build.ts";
import { installCommand } from "./install-command.ts";
import { parseRegistry, parseVersion } from "./names.ts";
import { type Architecture, ARCHITECTURES, DEFAULT_ARCHITECTURES } from "./oci/types.ts";
import { pushPackages } from "./push.ts";

interface Flags {
  version?: string;
  family?: Family[];
  arch?: Architecture[];
  base?: string;
  node?: string;
  folder?: string;
  output: "text" | "json";
}

/** npm runs a script in the project's root, wherever it was called. */
const callersFolder = process.env.INIT_CWD ?? process.cwd();

function registryOption(): Option {
  const meaning = "where the packages will be, as in registry.example.com/platform";
  return new Option("--registry <registry>", meaning).argParser(asArgument(parseRegistry));
}

function withBuildFlags(command: Command): Command {
  return command
    .option("--version <version>", "the packages' version and tag (default: the project's)", asArgument(parseVersion))
    .addOption(new Option("--family <families...>", "only these providers").choices(FAMILIES))
    .addOption(new Option("--arch <architectures...>", "amd64 by default; both make an index").choices(ARCHITECTURES))
    .option("--base <image>", "an image with Node 20.19 or later, in place of Hawser's Node layer")
    .option("--node <path>", "Node's path in the base image (default: its entrypoint, or node on its PATH)")
    .option("--folder <folder>", "write the layouts under this folder, in place of apps/")
    .addOption(
      new Option("-o, --output <format>", "how to list the packages").choices(["text", "json"]).default("text"),
    );
}

function buildOptions({ version, family, arch, base, node, folder }: Flags): BuildOptions {
  if (node !== undefined && base === undefined) throw new Error("--node is a path in the image that --base names.");
  return {
    version,
    families: family,
    architectures: arch,
    base: base === undefined ? undefined : { image: base, node },
    output: folder === undefined ? undefined : resolve(callersFolder, folder),
    onProgress: (message) => console.error(message),
  };
}

function report(built: BuiltPackage[], { output }: Flags, place: (built: BuiltPackage) => string): void {
  const width = Math.max(...built.map((one) => place(one).length));
  const line = (one: BuiltPackage): string =>
    `${place(one).padEnd(width)}  ${(one.bytes / MIB).toFixed(1)} MiB  ${one.digest}`;
  console.log(output === "json" ? JSON.stringify(built, null, 2) : built.map(line).join("\n"));
}

const program = new Command("npm run");
withBuildFlags(program.command("package").usage("-- [options]").addOption(registryOption()))
  .description("Builds each provider as a Crossplane package, in an OCI layout.")
  .action(async (flags: Flags & { registry?: string }) => {
    const built = await buildPackages({ ...buildOptions(flags), registry: flags.registry });
    report(built, flags, ({ layout }) => relative(callersFolder, layout));
    if (flags.registry === undefined) {
      console.error(`Their dependency names ${NO_REGISTRY}. To publish, run: npm run push -- --registry <registry>`);
    }
  });
withBuildFlags(program.command("push").usage("-- [options]").addOption(registryOption().makeOptionMandatory()))
  .description("Builds the packages for a registry, and pushes them there.")
  .option("--overwrite", "move tags that hold another build")
  .action(async (flags: Flags & { registry: string; overwrite?: boolean }) => {
    const built = await pushPackages({ ...buildOptions(flags), registry: flags.registry, overwrite: flags.overwrite });
    report(built, flags, ({ reference }) => reference);
    console.error("\nTo install them, apply what this prints. docs/install.md has the steps to switch from upstream.");
    console.error(installCommand(built, flags.arch ?? DEFAULT_ARCHITECTURES));
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
