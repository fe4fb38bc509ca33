/** Usage: `main.ts <port> <latency in ms>` */
import { createReplayServer } from "./server.ts";

const [port, latencyMs = 0] = process.argv.slice(2).map(Number);
createReplayServer(latencyMs).listen({ host: "127.0.0.1", port, backlog: 4096 });
