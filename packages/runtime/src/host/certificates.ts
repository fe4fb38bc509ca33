import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createSecureContext, type Server } from "node:tls";
import type { Logger } from "@hawser/kube";
import { messageOf } from "../json.ts";

export interface KeyPair {
  cert: string;
  key: string;
}

const CHECK_EVERY_MS = 2000;

export const certificatePath = (folder: string): string => join(folder, "tls.crt");

/** Throws unless the folder holds a certificate and the key that belongs to it. */
export async function readKeyPair(folder: string, known?: KeyPair): Promise<KeyPair> {
  try {
    const cert = await readFile(certificatePath(folder), "utf8");
    const key = await readFile(join(folder, "tls.key"), "utf8");
    if (cert === known?.cert && key === known.key) return known;
    // Node would take an empty file to mean no certificate, and then fail every handshake.
    if (cert === "" || key === "") throw new Error("a file is empty");
    createSecureContext({ cert, key });
    return { cert, key };
  } catch (error) {
    throw new Error(`No usable tls.crt and tls.key in ${folder} (--certs-dir): ${messageOf(error)}`, { cause: error });
  }
}

/**
 * Gives the server each new pair, until it closes. The files are polled because the kubelet replaces them by moving a
 * symbolic link, which a watch on the files would miss.
 */
export function followKeyPair(server: Server, folder: string, first: KeyPair, log: Logger): void {
  let serving = first;
  let lastProblem: string | undefined;
  const check = async (): Promise<void> => {
    try {
      const pair = await readKeyPair(folder, serving);
      lastProblem = undefined;
      if (pair === serving) return;
      server.setSecureContext(pair);
      serving = pair;
      log.info("Reloaded the webhook's certificate");
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== lastProblem) log.warn("Keeping the webhook's previous certificate", { error: problem });
      lastProblem = problem;
    }
  };
  const timer = setInterval(() => void check(), CHECK_EVERY_MS).unref();
  server.once("close", () => clearInterval(timer));
}
