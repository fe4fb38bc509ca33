/** The one reader of an SDK client's package. All else works from the facts that it returns. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { FamilySettings, Paging } from "@hawser/binding";
import { asFields, type Fields } from "@hawser/runtime";
import { ts } from "ts-morph";
import type { SdkFacts, SdkOperation } from "../facts.ts";
import { interfacesIn, modelsIn, sdkFolder } from "../load/declarations.ts";
import { byName } from "../names.ts";
import { withSecondService } from "./second-service.ts";

const BUILT_IN: Record<string, string> = { Date: "time", Uint8Array: "blob", __DocumentType: "document" };

export interface SdkClient {
  facts: Required<SdkFacts>;
  className: string;
  /** The SDK's class for it, such as `AwsRestJsonProtocol`. */
  protocol: string;
  /** Each member's doc comment, by `Shape.Member`. It is AWS's text, so it is no part of the facts. */
  comments: ReadonlyMap<string, string>;
}

/** What we use of the SDK's own view of its schemas. */
interface Normalized {
  structIterator(): Iterable<[string, Normalized]>;
  isIdempotencyToken(): boolean;
}

const clients = new Map<string, SdkClient>();

export function readClient(folder: string): SdkClient {
  const client = clients.get(folder) ?? clientIn(folder);
  clients.set(folder, client);
  return client;
}

export function sdkFacts({ name, sdk, second }: FamilySettings): Required<SdkFacts> {
  const { facts } = readClient(sdkFolder({ name, sdk }));
  if (!second) return facts;
  return withSecondService(facts, readClient(sdkFolder({ name, sdk: second.sdk })).facts, second.operations);
}

function clientIn(folder: string): SdkClient {
  const load = createRequire(join(folder, "package.json"));
  const exported = asFields(load(folder));
  const models = modelsIn(folder);
  const names = new Set(models.map((model) => model.name));
  const comments = new Map<string, string>();
  const enums = new Map<string, string[]>();
  const enumMembers = new Map<string, string>();
  const shapes = models.map((model) => {
    const members = model.members.map((member) => {
      const source = `${model.name}.${member.name.getText()}`;
      comments.set(source, member.getFullText().slice(0, member.getLeadingTriviaWidth()));
      // Only the declarations say which member has which enum. The client exports its values under its name.
      const typeName = /^\w+/.exec(member.type?.getText() ?? "")?.[0] ?? "";
      const values = Object.values(asFields(exported[typeName])).map(String);
      if (values.length > 0) {
        enums.set(typeName, values);
        enumMembers.set(source, typeName);
      }
      const type = member.type ? typeOf(member.type, names) : "document";
      return [member.name.getText(), member.questionToken || model.isUnion ? type : `${type}!`] as const;
    });
    return [model.name, Object.fromEntries(members)] as const;
  });

  const { NormalizedSchema } = load("@smithy/core/schema") as { NormalizedSchema: { of(schema: unknown): Normalized } };
  const tokenOf = (input: string | undefined): string | undefined => {
    const members = input === undefined ? [] : [...NormalizedSchema.of(exported[`${input}$`]).structIterator()];
    return members.find(([, member]) => member.isIdempotencyToken())?.[0];
  };
  const errors = errorsIn(exported);
  const paginators = paginatorsIn(folder);
  const operations = [...operationsIn(folder, names)].map(([name, { input, output, errors: thrown = [] }]) => {
    const [paging, idempotencyToken] = [paginators.get(name), tokenOf(input)];
    const own = thrown.filter((error) => errors.includes(error));
    const operation: SdkOperation = {
      ...(input && { input }),
      ...(output && { output }),
      ...(paging && { paging }),
      ...(idempotencyToken && { idempotencyToken }),
      ...(own.length > 0 && { errors: own }),
    };
    return [name, operation] as const;
  });
  const find = (pattern: RegExp, file: string): string =>
    pattern.exec(readFileSync(join(folder, "dist-es", file), "utf8"))?.[1] ?? "";
  const facts = {
    version: (load("./package.json") as { version: string }).version,
    signingName: find(/defaultSigningName: "(.+?)"/, "endpoint/EndpointParameters.js"),
    errors,
    operations: byName(operations),
    shapes: byName(shapes),
    enums: byName([...enums]),
    enumMembers: byName([...enumMembers]),
  };
  const [className = ""] = subclassesOf(exported, exported.__Client);
  return { facts, className, protocol: find(/protocol \?\? (\w+)/, "runtimeConfig.shared.js"), comments };
}

const subclassesOf = (exported: Fields, base: unknown): string[] =>
  Object.keys(exported).filter(
    (name) => typeof exported[name] === "function" && Object.getPrototypeOf(exported[name]) === base,
  );

/** A modelled error is thrown under the name of its class, which extends the service's one base exception. */
function errorsIn(exported: Fields): string[] {
  const bases = Object.keys(exported).filter((name) => name.endsWith("ServiceException"));
  return bases.flatMap((base) => subclassesOf(exported, exported[base])).sort();
}

function operationsIn(folder: string, shapes: Set<string>): Map<string, SdkOperation> {
  const operations = new Map<string, SdkOperation>();
  for (const declaration of interfacesIn(join(folder, "dist-types", "commands"))) {
    const [, name, side] = /^(\w+)Command(Input|Output)$/.exec(declaration.name.text) ?? [];
    if (!name || !side) continue;
    // A streaming body makes it `Omit<Shape, "Body">`.
    const bases = declaration.heritageClauses?.[0]?.getText().match(/\w+/g) ?? [];
    const shape = bases.find((base) => shapes.has(base));
    const thrown = declaration.getSourceFile().text.matchAll(/@throws \{@link (\w+)\}/g);
    const errors = [...thrown].flatMap(([, error]) => error ?? []);
    operations.set(name, { ...operations.get(name), ...(shape && { [side.toLowerCase()]: shape }), errors });
  }
  return operations;
}

function paginatorsIn(folder: string): Map<string, Paging> {
  const parent = join(folder, "dist-es", "pagination");
  const entries = (existsSync(parent) ? readdirSync(parent) : []).flatMap((file) => {
    const source = readFileSync(join(parent, file), "utf8");
    const [, name, input, output] = /createPaginator\(\w+, (\w+)Command, "(\w+)", "(\w+)"/.exec(source) ?? [];
    return name && input && output ? [[name, { input, output }] as const] : [];
  });
  return new Map(entries);
}

function typeOf(node: ts.TypeNode, shapes: Set<string>): string {
  if (ts.isUnionTypeNode(node) && node.types[0]) return typeOf(node.types[0], shapes);
  if (ts.isParenthesizedTypeNode(node)) return typeOf(node.type, shapes);
  if (ts.isArrayTypeNode(node)) return `list<${typeOf(node.elementType, shapes)}>`;
  if (!ts.isTypeReferenceNode(node)) return node.getText();
  const name = node.typeName.getText();
  const inner = node.typeArguments?.at(-1);
  if (inner && name === "Partial") return typeOf(inner, shapes);
  if (inner && name === "Record") return `map<${typeOf(inner, shapes)}>`;
  return BUILT_IN[name] ?? (shapes.has(name) ? name : "enum");
}
