import { ANNOTATIONS } from "@hawser/runtime";
import { describe, expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Repository } from "../generated/repository.ts";
import { lostImages } from "../src/kinds/repository/deletion.ts";

const described = (more: object = {}) => ({
  repositoryName: "thing",
  repositoryArn: "arn:aws:ecr:us-east-1:111111111111:repository/thing",
  createdAt: new Date(1),
  ...more,
});
const filters = [{ filter: "latest", filterType: "WILDCARD" }];

function ecr(live?: object) {
  const aws = { repository: live as any, tags: [], images: 0 };
  const s = new Scripted(Repository, {
    CreateRepository: ({ tags, ...input }) => Object.assign(aws, { repository: described(input), tags }),
    DescribeRepositories() {
      if (!aws.repository) throw refusal("RepositoryNotFoundException");
      return { repositories: [aws.repository] };
    },
    ListTagsForResource: () => ({ tags: aws.tags }),
    TagResource: ({ tags }) => void (aws.tags = tags),
    PutImageTagMutability: (input) =>
      void Object.assign(aws.repository, { imageTagMutabilityExclusionFilters: undefined }, input),
    DeleteRepository({ force }) {
      if (aws.images > 0 && !force) throw refusal("RepositoryNotEmptyException");
      aws.repository = undefined;
    },
  });
  return { s, aws };
}

test("images hold up the delete, the object says so, and forceDelete ends the wait", async () => {
  const { s, aws } = ecr();
  await s.given();
  aws.images = 3;
  await s.remove(3 * PAST_A_POLL);
  expect(JSON.stringify(s.conditions)).toContain("images to be deleted, or forceDelete to be true");
  expect(aws.repository).toBeDefined();
  await s.edit({ forceDelete: true });
  expect([aws.repository, s.peek(s.key)]).toEqual([undefined, undefined]);
});

test("a repository that replication makes again during the delete keeps its images", async () => {
  const { s, aws } = ecr();
  await s.given({ forceDelete: true });
  s.script.DeleteRepository = () => void (aws.repository = described({ createdAt: new Date(2) }));
  await s.remove(PAST_A_POLL);
  expect([s.operations, s.peek(s.key)]).toEqual([["DeleteRepository"], undefined]);
});

test.for([
  [{}, [], ANNOTATIONS.recreate],
  [{ forceDelete: true }, ["CreateRepository"], READY.Synced],
] as const)("one that vanishes is made again only if its images may be lost: %j", async ([spec, writes, said]) => {
  const { s, aws } = ecr();
  await s.given(spec);
  aws.repository = undefined;
  await s.wait(2 * PAST_A_POLL);
  expect([s.operations, s.conditions.Synced]).toEqual([writes, expect.stringContaining(said)]);
});

test("a scanOnPush that the spec leaves out is neither copied nor held on to", async () => {
  const { s, aws } = ecr(described({ imageScanningConfiguration: { scanOnPush: true } }));
  await s.given();
  aws.repository.imageScanningConfiguration.scanOnPush = false;
  await s.wait(2 * PAST_A_POLL);
  expect([s.conditions, s.writes, s.spec.imageScanningConfiguration]).toMatchObject([READY, [], undefined]);
});

describe("exclusion filters", () => {
  const excluding = { imageTagMutability: "IMMUTABLE_WITH_EXCLUSION", imageTagMutabilityExclusionFilter: filters };
  const put = (input: object) => [{ PutImageTagMutability: { repositoryName: "thing", ...input } }];

  test.for([
    ["MUTABLE_WITH_EXCLUSION", { imageTagMutabilityExclusionFilters: filters }],
    ["IMMUTABLE", {}],
  ] as const)("that were adopted go with a change to %s only if it takes them", async ([imageTagMutability, more]) => {
    const { s } = ecr(
      described({ imageTagMutability: "IMMUTABLE_WITH_EXCLUSION", imageTagMutabilityExclusionFilters: filters }),
    );
    await s.given();
    await s.edit({ imageTagMutability });
    expect(s.writes).toEqual(put({ imageTagMutability, ...more }));
  });

  test("are removed with their mode in one call", async () => {
    const { s } = ecr();
    await s.given(excluding);
    await s.edit({ imageTagMutability: "IMMUTABLE", imageTagMutabilityExclusionFilter: null }, PAST_A_POLL);
    expect([s.writes, s.conditions.Synced]).toEqual([put({ imageTagMutability: "IMMUTABLE" }), READY.Synced]);
  });

  test("that the spec keeps beside another mode are refused, and never dropped in silence", async () => {
    const { s } = ecr();
    await s.given(excluding);
    await s.edit({ imageTagMutability: "MUTABLE" });
    expect([s.writes, s.conditions.Synced]).toEqual([[], expect.stringContaining("needs imageTagMutability to be")]);
  });
});

const twoImages = { imageIds: ["a", "a", "b"].map((imageDigest) => ({ imageDigest })) };

test.for([
  [true, twoImages, { loses: "its images (2 now)" }],
  [true, { ...twoImages, nextToken: "more" }, { loses: "its images (at least 2 now)" }],
  [false, twoImages, { obstacle: { message: "it has images (2 now), and forceDelete is not true" } }],
  [false, { imageIds: [] }, {}],
] as const)("a plan with forceDelete %s, of %j", async ([forceDelete, listed, effects]) => {
  const call = (_operation: string, { filter }: any) => Promise.resolve(filter.imageStatus === "ANY" ? listed : {});
  expect(await lostImages({ call, resource: described(), spec: { forceDelete } } as any)).toEqual(effects);
});
