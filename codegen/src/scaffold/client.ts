/** What the family generator learns from an SDK client's package. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FamilySettings } from "@hawser/binding";
import { readClient } from "../extract/sdk.ts";
import type { SdkFacts } from "../facts.ts";
import { ROOT } from "../paths.ts";
import { meansAbsent } from "./guess.ts";

export interface Client {
  /** What follows `@aws-sdk/client-`. */
  sdkName: string;
  version: string;
  className: string;
  /** The SDK's class for it, such as `AwsRestJsonProtocol`. */
  protocol: string;
  signingName: string;
  tags: FamilySettings["tags"];
  /** The error for a missing resource, where most of the service's deletes share one. */
  notFound: string | undefined;
}

/**
 * A client that is no newer than the one in every provider accepts the same @smithy packages. A newer one may bring
 * its own copies, whose errors and middleware are other classes.
 */
export function sharedRange(): string {
  const manifest = readFileSync(join(ROOT, "packages", "aws", "package.json"), "utf8");
  const { dependencies } = JSON.parse(manifest) as { dependencies: Record<string, string> };
  return `<=${dependencies["@aws-sdk/client-sts"] ?? ""}`;
}

/** Installs the client outside the workspace, so that a dry run changes nothing. */
export function fetchClient(sdkName: string, version = sharedRange()): Client {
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
  const { facts, className, protocol } = readClient(folder);
  const { version, signingName } = facts;
  return { sdkName, version, className, protocol, signingName, tags: tagsOf(facts), notFound: notFoundOf(facts) };
}

/** A service with tag calls for each noun has none for the family. */
function tagsOf({ operations }: SdkFacts): Client["tags"] {
  const operation = (pattern: RegExp): string | undefined => {
    const matches = Object.keys(operations).filter((name) => pattern.test(name));
    return matches.find((name) => name.endsWith("Resource")) ?? (matches.length === 1 ? matches[0] : undefined);
  };
  const add = operation(/^(Tag[A-Z]|(Add|Create)Tags)/);
  const remove = operation(/^(Untag|(Remove|Delete)Tags)/);
  const list = operation(/^(ListTags|(List|Get|Describe)\w*Tags$)/);
  return add && remove ? { add, remove, ...(list && { list }) } : undefined;
}

function notFoundOf({ operations, errors = [] }: SdkFacts): string | undefined {
  const deletes = Object.entries(operations).filter(([name]) => name.startsWith("Delete"));
  const isCommon = (error: string): boolean =>
    deletes.filter(([, operation]) => operation.errors?.includes(error)).length > deletes.length / 2;
  return errors.filter(meansAbsent).find(isCommon);
}
