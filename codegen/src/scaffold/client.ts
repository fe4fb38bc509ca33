/** What the family generator learns from an SDK client's package. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FamilySettings } from "@hawser/binding";
import { readClient } from "../extract/sdk.ts";

export interface Client {
  /** What follows `@aws-sdk/client-`. */
  sdkName: string;
  version: string;
  className: string;
  /** The SDK's class for it, such as `AwsRestJsonProtocol`. */
  protocol: string;
  signingName: string;
  /** The member that continues a listing. */
  page: string;
  tags: FamilySettings["tags"];
}

/** Installs the client outside the workspace, so that a dry run changes nothing. */
export function fetchClient(sdkName: string, version = "latest"): Client {
  const prefix = mkdtempSync(join(tmpdir(), "hawser-sdk-"));
  const name = `@aws-sdk/client-${sdkName}`;
  try {
    const flags = ["--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["install", "--prefix", prefix, ...flags, `${name}@${version}`], { stdio: "pipe" });
    return inspectClient(sdkName, join(prefix, "node_modules", name));
  } catch (cause) {
    throw new Error(`Cannot read ${name}@${version}. If the client has another name, give it with --sdk.`, { cause });
  } finally {
    rmSync(prefix, { recursive: true, force: true });
  }
}

export function inspectClient(sdkName: string, folder: string): Client {
  const { version, operations, shapes } = readClient(folder).facts;
  const find = (pattern: RegExp, file: string): string =>
    pattern.exec(readFileSync(join(folder, "dist-es", file), "utf8"))?.[1] ?? "";
  const classes = readdirSync(join(folder, "dist-es")).flatMap((file) => /^(\w+Client)\.js$/.exec(file)?.[1] ?? []);
  const operation = (pattern: RegExp): string | undefined => {
    const matches = Object.keys(operations).filter((name) => pattern.test(name));
    return matches.find((name) => name.endsWith("Resource")) ?? matches[0];
  };
  const add = operation(/^(Tag[A-Z]|(Add|Create)Tags)/);
  const remove = operation(/^(Untag|(Remove|Delete)Tags)/);
  const list = operation(/^(ListTags|(List|Get|Describe)\w*Tags$)/);
  const members = Object.values(shapes).flatMap((shape) => Object.keys(shape));
  const uses = (name: string): number => members.filter((member) => member === name).length;
  return {
    sdkName,
    version,
    className: classes.toSorted((a, b) => b.length - a.length)[0] ?? "",
    protocol: find(/protocol \?\? (\w+)/, "runtimeConfig.shared.js"),
    signingName: find(/defaultSigningName: "(.+?)"/, "endpoint/EndpointParameters.js"),
    page: ["NextToken", "nextToken", "Marker"].reduce((best, name) => (uses(name) > uses(best) ? name : best)),
    tags: add && remove ? { add, remove, ...(list && { list }) } : undefined,
  };
}
