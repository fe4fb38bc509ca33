/** A first draft of a kind's operations and identity, from the names in the SDK. */
import { operationOf } from "../bind/calls.ts";
import type { Struct } from "../bind/shapes.ts";
import type { SdkFacts } from "../facts.ts";

export interface Guess {
  operations: { create: string; read: string; update?: string; delete?: string };
  /** The member that names the resource. */
  id: string;
  /** The create call takes that member, so the user chooses it. */
  named: boolean;
  /** The read returns neither the id nor anything that has it. */
  readLacksId: boolean;
  /** The create call can carry a token in a tag. */
  takesTags: boolean;
}

const FORMS = {
  create: ["Create{}", "Register{}", "Put{}"],
  read: ["Describe{}", "Get{}", "Describe{}s", "Get{}Attributes"],
  update: ["Update{}", "Modify{}", "Set{}Attributes"],
  delete: ["Delete{}", "Deregister{}"],
};

export function guessKind(sdk: SdkFacts, noun: string): Guess {
  const names = Object.keys(sdk.operations);
  const find = (forms: string[]): string | undefined =>
    forms
      .map((form) => names.find((name) => name.toLowerCase() === form.replace("{}", noun).toLowerCase()))
      .find(Boolean);
  const [create, read, update, remove] = Object.values(FORMS).map(find);
  if (!create || !read) {
    const nouns = names.flatMap((name) => /^Create(.+)/.exec(name)?.[1] ?? []);
    throw new Error(`The SDK cannot both create and read a ${noun}. Give one of these as --noun: ${nouns.join(", ")}.`);
  }
  const [creation, reading] = [operationOf(sdk, create), operationOf(sdk, read)];
  const addressed = Object.entries(operationOf(sdk, remove ?? read).input.members());
  const required = addressed
    .filter(([, member]) => member.required && member.type.is === "string")
    .map(([name]) => name);
  const id = required.find((name) => name.toLowerCase().includes(noun.toLowerCase())) ?? required.at(-1) ?? `${noun}Id`;
  return {
    operations: { create, read, ...(update && { update }), ...(remove && { delete: remove }) },
    id,
    named: id in creation.input.members(),
    readLacksId: !structsIn(reading.output).some((struct) => id in struct.members()),
    takesTags: Object.keys(creation.input.members()).some((member) => /^tags$/i.test(member)),
  };
}

function structsIn(output: Struct): Struct[] {
  const members = Object.values(output.members()).map(({ type }) => (type.is === "list" ? type.of : type));
  return [output, ...members.filter((type) => type.is === "struct")];
}
