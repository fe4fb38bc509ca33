/**
 * The folder that a run keeps until all that it made is gone. It holds the cluster's data, and so the providers' record
 * of each create. After any interruption, providers on that data can delete the rest.
 */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Run {
  name: string;
  account: string;
  region: string;
  /** Those whose providers it needs. */
  families: string[];
}

export class Journal {
  readonly folder: string;
  readonly etcdFolder: string;
  readonly #file: string;

  constructor(folder: string) {
    this.folder = folder;
    this.etcdFolder = join(folder, "etcd");
    this.#file = join(folder, "run.json");
  }

  /** The run that has not cleaned up yet, if any. */
  unfinished(): Run | undefined {
    return existsSync(this.#file) ? JSON.parse(readFileSync(this.#file, "utf8")) : undefined;
  }

  begin(run: Run) {
    mkdirSync(this.etcdFolder, { recursive: true, mode: 0o700 });
    writeFileSync(this.#file, JSON.stringify(run), { flag: "wx", flush: true });
  }

  /** The folder may be the user's, so only what is ours goes. */
  end() {
    rmSync(this.etcdFolder, { recursive: true, force: true });
    rmSync(this.#file);
  }
}
