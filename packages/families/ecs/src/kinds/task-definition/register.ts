/** What Terraform leaves out when it registers a revision, since ECS refuses it though it asks for nothing. */
import { asFields, asList, type Fields, isFields, mapValues } from "@hawser/runtime";

/** Templates spell a conditional variable or mount point as `{}`. */
const withoutEmptyItems = (member: unknown): unknown =>
  Array.isArray(member) ? member.filter((item) => !isFields(item) || Object.keys(item).length > 0) : member;

export function withoutRefusedBlanks(
  { request }: { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  request.containerDefinitions = asList(request.containerDefinitions).map((container) =>
    mapValues(asFields(container), withoutEmptyItems),
  );
  for (const volume of asList(request.volumes)) {
    // Only a shared volume takes the member.
    const docker = asFields(asFields(volume).dockerVolumeConfiguration);
    if (docker.scope === "task" && docker.autoprovision === false) delete docker.autoprovision;
  }
  return standard();
}
