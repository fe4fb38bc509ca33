/** Without `forceDelete`, AWS deletes only a repository that has no images. */
import type { PassingRefusal, ResourceContext } from "@hawser/binding";
import type { DeleteEffects } from "@hawser/runtime";
import type { RepositoryTypes } from "../../../generated/repository.types.ts";

export const notEmpty: PassingRefusal = {
  code: "RepositoryNotEmptyException",
  for: "the repository's images to be deleted, or forceDelete to be true",
};

export async function lostImages({ call, resource, spec }: ResourceContext<RepositoryTypes>): Promise<DeleteEffects> {
  const { imageIds = [], nextToken } = await call("ListImages", {
    repositoryName: resource.repositoryName,
    // Archived images are otherwise left out.
    filter: { imageStatus: "ANY" },
    maxResults: 1000,
  });
  // An image is listed once for each of its tags.
  const count = `${nextToken ? "at least " : ""}${new Set(imageIds.map(({ imageDigest }) => imageDigest)).size}`;
  if (spec.forceDelete) return { loses: `its images (${count} now)` };
  if (imageIds.length === 0 && !nextToken) return {};
  return { obstacle: { message: `it has images (${count} now), and forceDelete is not true` } };
}
