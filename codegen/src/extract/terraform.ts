import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sourceFamilies } from "@hawser/catalog";
import { mapValues, messageOf } from "@hawser/runtime";
import { cacheFolder, ensureEnvironment } from "@hawser/toolchain";
import { GenerationError } from "../errors.ts";
import type { TerraformAttribute, TerraformFacts } from "../facts.ts";
import { schemaFile } from "../paths.ts";

const FLAGS = ["required", "optional", "computed", "sensitive"] as const;

type CtyType = "string" | "number" | "bool" | ["list" | "set" | "map", CtyType] | ["object", Record<string, CtyType>];

export interface Block {
  attributes?: Record<string, { type: CtyType } & Partial<Record<(typeof FLAGS)[number], boolean>>>;
  block_types?: Record<string, { nesting_mode: string; min_items?: number; max_items?: number; block: Block }>;
}

export interface ProviderSchema {
  version: string;
  resources: Record<string, { block: Block } | undefined>;
}

/** Resolves to a conda environment with OpenTofu and the AWS provider: by default the version that `schemas/` has. */
export async function installTerraform(version = extractedVersion()): Promise<string> {
  if (!/^\d+\.\d+(\.\d+)?$/.test(version)) throw new GenerationError([`"${version}" is not a version such as 6.46.0`]);
  const exact = version.split(".").length === 2 ? `${version}.0` : version;
  const tools = {
    name: "terraform-tools",
    packages: ["opentofu=1.11", `terraform-provider-aws==${exact}`],
    size: "1 GB",
    programs: (prefix: string) => [join(prefix, "bin", "tofu")],
  };
  return ensureEnvironment(tools, { onProgress: console.error }).catch((error: unknown) => {
    throw new GenerationError([messageOf(error), "`micromamba search terraform-provider-aws` lists the versions."]);
  });
}

function extractedVersion(): string {
  const files = sourceFamilies().map((family) => schemaFile(family, "terraform"));
  const file = files.find((each) => existsSync(each));
  if (!file)
    throw new GenerationError(["schemas/ names no version of Terraform's provider; give one with --terraform"]);
  return (JSON.parse(readFileSync(file, "utf8")) as TerraformFacts).version;
}

/** Where the environment's AWS provider is, and the source address and version that OpenTofu knows it by. */
export function installedProvider(prefix: string): { plugins: string; source: string; version: string } {
  const plugins = join(prefix, "plugins");
  if (!existsSync(plugins))
    throw new GenerationError([`${prefix} is no conda environment with terraform-provider-aws`]);
  const source = `${readdirSync(plugins)[0] ?? ""}/hashicorp/aws`;
  return { plugins, source, version: readdirSync(join(plugins, source))[0] ?? "" };
}

/** The schema of the AWS provider installed in a conda environment. Asking for it is slow, so the answer is cached. */
export function readProviderSchema(prefix: string): ProviderSchema {
  const cached = join(cacheFolder(), `terraform-schema-${installedProvider(prefix).version}.json`);
  if (existsSync(cached)) return JSON.parse(readFileSync(cached, "utf8")) as ProviderSchema;
  const schema = askTofu(prefix);
  // Another run must never read half of it.
  const partial = `${cached}.${process.pid}`;
  mkdirSync(cacheFolder(), { recursive: true });
  writeFileSync(partial, JSON.stringify(schema));
  renameSync(partial, cached);
  return schema;
}

/** Needs no network. */
function askTofu(prefix: string): ProviderSchema {
  const { plugins, source, version } = installedProvider(prefix);
  const cwd = mkdtempSync(join(tmpdir(), "hawser-schema-"));
  try {
    const settings = { terraform: { required_providers: { aws: { source, version } } } };
    writeFileSync(join(cwd, "main.tf.json"), JSON.stringify(settings));
    writeFileSync(join(cwd, "tofurc"), "");
    const env = { ...process.env, TF_CLI_CONFIG_FILE: join(cwd, "tofurc"), CHECKPOINT_DISABLE: "1" };
    const tofu = (...args: string[]): string =>
      execFileSync(join(prefix, "bin", "tofu"), args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
    tofu("init", `-plugin-dir=${plugins}`, "-input=false");
    const output = JSON.parse(tofu("providers", "schema", "-json")) as {
      provider_schemas: Record<string, { resource_schemas: ProviderSchema["resources"] } | undefined>;
    };
    return { version, resources: output.provider_schemas[source]?.resource_schemas ?? {} };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export function terraformFacts(schema: ProviderSchema, types: string[]): TerraformFacts {
  const wanted = [...new Set(types)].sort();
  const lacks = wanted.filter((type) => !schema.resources[type]);
  const resources = wanted.flatMap((type) => {
    const block = schema.resources[type]?.block;
    if (!block) return [];
    const { timeouts, ...attributes } = attributesOf(block);
    return [[type, attributes] as const];
  });
  return { version: schema.version, ...(lacks.length > 0 && { lacks }), resources: Object.fromEntries(resources) };
}

function attributesOf(block: Block): Record<string, TerraformAttribute> {
  const attributes = mapValues(block.attributes ?? {}, (attribute): TerraformAttribute => {
    const flags = Object.fromEntries(FLAGS.filter((flag) => attribute[flag]).map((flag) => [flag, true]));
    return { ...typeOf(attribute.type, flags), ...flags };
  });
  const blocks = mapValues(block.block_types ?? {}, (nested): TerraformAttribute => {
    const many = nested.nesting_mode === "set" ? "set" : "list";
    return {
      type: "block",
      ...(nested.max_items === 1 ? { single: true } : nested.nesting_mode !== "single" && { many }),
      ...(nested.min_items ? { required: true } : { optional: true }),
      attributes: attributesOf(nested.block),
    };
  });
  return Object.fromEntries(Object.entries({ ...attributes, ...blocks }).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The members of an object type have no flags of their own, and take their parent's. */
function typeOf(type: CtyType, flags: Partial<TerraformAttribute>): TerraformAttribute {
  if (typeof type === "string") return { type: type === "bool" ? "boolean" : type };
  if (type[0] === "object") {
    return { type: "block", attributes: mapValues(type[1], (member) => ({ ...typeOf(member, flags), ...flags })) };
  }
  return type[0] === "map" ? { type: "map" } : { ...typeOf(type[1], flags), many: type[0] };
}
