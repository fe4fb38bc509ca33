export { ManifestError, type Manifest, type Problem } from "./manifests/manifest.ts";
export { readManifests } from "./manifests/read.ts";
export { loadManifests, type CheckedManifest } from "./manifests/validate.ts";
