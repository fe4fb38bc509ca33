import { byIds, createOnly, defineKind, nameAsIdentifier, via } from "@hawser/binding";
import type { RepositoryTypes } from "../../../generated/repository.types.ts";
import { encryptionFields } from "../../encryption.ts";
import family from "../../family.ts";
import { mutabilityFields, mutabilityHooks } from "../../tag-mutability.ts";
import { lostImages, notEmpty } from "./deletion.ts";

export default defineKind<RepositoryTypes>(family, "Repository", {
  externalName: nameAsIdentifier("repositoryName", { sentAs: ["repositoryNames"] }),
  // A push, a cached pull or replication can make a deleted repository again.
  incarnation: "createdAt",
  createdAt: "createdAt",
  holdsData: true,
  protectedWhen: ({ forceDelete }) => forceDelete !== true,
  create: "CreateRepository",
  read: "DescribeRepositories",
  pickFrom: "repositories",
  bulk: byIds("repositoryNames", 100),
  update: "PutImageTagMutability",
  delete: "DeleteRepository",
  uses: ["ListImages"],
  notFound: ["RepositoryNotFoundException"],
  waitsOn: [notEmpty],
  fields: {
    arn: { read: "repositoryArn" },
    repositoryUrl: { read: "repositoryUri" },
    encryptionConfiguration: { update: createOnly },
    ...encryptionFields,
    ...mutabilityFields,
    // The registry's scanning rules supersede it, so only a spec that asks for it holds on to it.
    imageScanningConfiguration: {
      update: via("PutImageScanningConfiguration"),
      remove: { clearTo: { scanOnPush: false } },
      lateInit: false,
    },
    forceDelete: { steers: "Deleting the object deletes the repository's images too.", delete: "force" },
  },
  hooks: { ...mutabilityHooks, deleteEffects: lostImages },
});
