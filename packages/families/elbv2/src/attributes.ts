/** Settings that AWS keeps as a list of keys and values, with a pair of calls for each kind. */
import { afterCreate, type CallOptions, type FieldDefinition, type KindTypes, via } from "@hawser/binding";
import { asFields, asList, asText } from "@hawser/runtime";

type Noun = "LoadBalancer" | "TargetGroup" | "Listener";

export const entry = (key: string): { sdk: string } => ({ sdk: `Attributes[${key}]` });

/** `member` is `.` for a block whose fields each name their own entry. */
export const attributeCalls = <T extends KindTypes>(
  noun: Noun,
  member?: ".",
  reading?: CallOptions<T>,
): FieldDefinition<T> => ({
  create: afterCreate,
  read: via(`Describe${noun}Attributes`, member, reading),
  update: via(`Modify${noun}Attributes`, member),
});

/** For a hook. The resource has the response of each side read under the name of its call. */
export function attributeOf(resource: object, noun: Noun, key: string): string | undefined {
  const { Attributes } = asFields(asFields(resource)[`Describe${noun}Attributes`]);
  return asText(asFields(asList(Attributes).find((each) => asFields(each).Key === key)).Value);
}
