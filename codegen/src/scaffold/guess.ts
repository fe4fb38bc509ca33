/** A first draft of a kind's operations and identity, from the names in the SDK. The build questions all of it. */
import type { OperationShapes } from "../bind/calls.ts";
import { type Struct, structOf } from "../bind/shapes.ts";
import type { SdkFacts, UpstreamKind } from "../facts.ts";
import { guessOperations, type Operations, type Subject } from "./operations.ts";

export interface Guess {
  operations: Operations;
  /** The member that names the resource. */
  id: string;
  /** The create call takes that member, so the user chooses it. */
  named: boolean;
  /** The fields that the read needs beside the id. */
  parents: string[];
  /** It has no id of its own, and is known by its parents alone. */
  attached: boolean;
  /** The read returns neither the id nor anything that has it. */
  readLacksId: boolean;
  /** The read is a listing, whose items are in this member. */
  pickFrom?: string;
  /** The create call can carry a token in a tag. */
  takesTags: boolean;
  idempotencyToken?: string;
  notFound: string[];
}

const NOT_SETTINGS = ["region", "tags"];

export const meansAbsent = (error: string): boolean => /NotFound|DoesNotExist|NoSuch/.test(error);

/** Terraform's type often has a word that the kind leaves out, as `aws_cloudwatch_log_group` has for Group. */
export function subjectOf(kind: string, upstream: UpstreamKind | undefined): Subject {
  const words = upstream?.terraform.split("_").slice(1) ?? [];
  const fields = Object.entries(upstream?.fields ?? {}).filter(([path, { spec }]) => spec && !path.includes("."));
  return {
    nouns: [kind, ...[words, words.slice(1)].filter((each) => each.length > 0).map((each) => each.join("_"))],
    fields: fields.map(([name]) => name).filter((name) => !NOT_SETTINGS.includes(name)),
  };
}

function shapesOf(sdk: SdkFacts, name: string): OperationShapes {
  const { input, output } = sdk.operations[name] ?? {};
  return { name, input: structOf(sdk, input), output: structOf(sdk, output) };
}

const requiredIn = (input: Struct): string[] =>
  Object.entries(input.members()).flatMap(([name, { required, type }]) =>
    required && type.is === "string" ? name : [],
  );

export function guessKind(sdk: SdkFacts, subject: Subject): Guess {
  const operations = guessOperations(sdk, subject);
  const [create, read] = [shapesOf(sdk, operations.create), shapesOf(sdk, operations.read)];
  const required = requiredIn(shapesOf(sdk, operations.delete ?? operations.read).input);
  const noun = operations.create.replace(/^[A-Z][a-z]+/, "") || (subject.nouns[0] ?? "");
  const id = required.find((name) => name.toLowerCase().includes(noun.toLowerCase())) ?? required.at(-1) ?? `${noun}Id`;
  const fieldsFor = (member: string): string[] =>
    subject.fields.filter((field) =>
      [field, `${field}Name`].some((name) => name.toLowerCase() === member.toLowerCase()),
    );
  const named = id in create.input.members();
  // A name that the user chooses is the external name, and then no field holds it.
  const attached = named && !operations.create.startsWith("Create") && fieldsFor(id).length > 0;
  const listed = Object.entries(read.output.members()).find(([, { type }]) => type.is === "list")?.[0];
  const isListing = read.name.startsWith("List") || sdk.operations[read.name]?.paging !== undefined;
  const pickFrom = isListing && !(id in read.input.members()) ? listed : undefined;
  const idempotencyToken = sdk.operations[create.name]?.idempotencyToken;
  const hasId = (output: Struct): boolean => structsIn(output).some((struct) => id in struct.members());
  const { list, ...withoutList } = operations;
  return {
    operations: list !== undefined && hasId(shapesOf(sdk, list).output) ? operations : withoutList,
    id,
    named,
    parents: required.filter((name) => attached || name !== id).flatMap(fieldsFor),
    attached,
    readLacksId: attached || !hasId(read.output),
    ...(pickFrom && { pickFrom }),
    takesTags: Object.keys(create.input.members()).some((member) => /^tag(s|specifications)$/i.test(member)),
    ...(idempotencyToken && { idempotencyToken }),
    notFound: (sdk.operations[read.name]?.errors ?? []).filter(meansAbsent),
  };
}

function structsIn(output: Struct): Struct[] {
  const members = Object.values(output.members()).map(({ type }) => (type.is === "list" ? type.of : type));
  return [output, ...members.filter((type) => type.is === "struct")];
}
