import { readFile } from "node:fs/promises";
import { type InstallOptions, makeTempFolder } from "@hawser/toolchain";
import type { BuiltPackage } from "../build.ts";
import { repositoryOf } from "../names.ts";
import { crane } from "../oci/crane.ts";
import { readIndex, writeReferrer } from "../oci/layout.ts";
import { SBOM_FILE, SBOM_MEDIA_TYPE } from "./document.ts";

/** Attaches the SBOM to its pushed package as an OCI referrer. Where a registry has no API for those, crane lists it under a tag. */
export async function publishSbom(built: BuiltPackage, options: InstallOptions): Promise<void> {
  const [subject] = await readIndex(built.layout);
  if (!subject) throw new Error(`${built.layout} holds no image.`);
  const layout = makeTempFolder("sbom");
  try {
    const file = { name: SBOM_FILE, mediaType: SBOM_MEDIA_TYPE, bytes: await readFile(built.sbom) };
    const digest = await writeReferrer(layout.path, subject, file);
    await crane(["push", layout.path, `${repositoryOf(built.registry, built)}@${digest}`], options);
  } finally {
    await layout.remove();
  }
}
