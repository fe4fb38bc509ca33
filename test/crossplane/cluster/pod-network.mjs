/**
 * Runs inside a pod's own network namespace, which has only loopback. It joins that to the cluster's network through
 * Unix sockets, and then runs the container. Plain JavaScript, so that a pod starts without a compiler.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { constants } from "node:os";
import { forward } from "./forward.mjs";

/** Not 127.0.0.1, so that a server that listens only there is out of reach, as it would be in a real pod. */
const POD_ADDRESS = "127.0.0.2";

const { inbound, outbound, infoFile, bwrap, args } = JSON.parse(process.argv[2]);
for (const { port, path } of inbound) await forward({ path }, () => ({ host: POD_ADDRESS, port }));
for (const { port, path } of outbound) await forward({ host: "127.0.0.1", port }, () => ({ path }));

const stdio = ["ignore", "inherit", "inherit", openSync(infoFile, "w")];
const [code, signal] = await once(spawn(bwrap, ["--info-fd", "3", ...args], { stdio }), "exit");
process.exit(code ?? 128 + Number(constants.signals[signal]));
