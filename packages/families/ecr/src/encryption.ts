import { type FieldDefinitions, sameKmsKey } from "@hawser/binding";
import type { RepositoryTypes } from "../generated/repository.types.ts";

/** The inside of `encryptionConfiguration`, which a Repository and a template both have. */
export const encryptionFields = {
  "encryptionConfiguration.encryptionType": { default: "AES256" },
  "encryptionConfiguration.kmsKey": { same: sameKmsKey },
} satisfies FieldDefinitions<RepositoryTypes>;
