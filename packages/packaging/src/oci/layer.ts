import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { gzipSync } from "fflate";
import { pack } from "tar-stream";
import { digestOf, type Layer, MEDIA_TYPES } from "./types.ts";

export type Entry = { content: Buffer | string; executable?: boolean } | { linkTo: string } | { folderMode: number };

/** By path from the root, with no leading slash. Parent folders are implied. */
export type Files = Record<string, Entry>;

/** The same files give the same bytes: sorted, owned by root, dated 1970. */
export async function archive(files: Files): Promise<Buffer> {
  const all = { ...files };
  for (const path of Object.keys(files)) {
    for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
      all[folder] ??= { folderMode: 0o755 };
    }
  }
  const tar = pack();
  for (const [name, entry] of Object.entries(all).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const header = { name, uid: 0, gid: 0, mtime: new Date(0) };
    if ("content" in entry) tar.entry({ ...header, mode: entry.executable ? 0o755 : 0o644 }, entry.content);
    else if ("linkTo" in entry) tar.entry({ ...header, type: "symlink", mode: 0o777, linkname: entry.linkTo });
    else tar.entry({ ...header, name: `${name}/`, type: "directory", mode: entry.folderMode });
  }
  tar.finalize();
  return buffer(tar);
}

/** Compresses the files into `store`, unless it holds them already. */
export async function makeLayer(files: Files, store: string): Promise<Layer> {
  const tar = await archive(files);
  const diffId = digestOf(tar);
  const file = join(store, `${diffId.replace(":", "-")}.tar.gz`);
  let compressed = await storedCopy(file, tar);
  if (!compressed) {
    // Node's own zlib gives different bytes from one version or processor to the next.
    compressed = gzipSync(tar, { level: 6, mem: 8, mtime: 0 });
    await writeAtomically(file, compressed);
  }
  return {
    descriptor: { mediaType: MEDIA_TYPES.layer, digest: digestOf(compressed), size: compressed.length },
    diffId,
    file,
  };
}

async function storedCopy(file: string, tar: Buffer): Promise<Uint8Array | undefined> {
  try {
    const compressed = await readFile(file);
    return gunzipSync(compressed).equals(tar) ? compressed : undefined;
  } catch {
    return undefined;
  }
}

async function writeAtomically(file: string, bytes: Uint8Array): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, bytes);
  await rename(draft, file);
}
