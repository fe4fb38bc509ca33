/** Prints what the image resolves two names to. glibc asks only port 53, so this needs a network of its own. */
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runImage } from "@hawser/packaging";
import { makeTempFolder } from "@hawser/toolchain";

const KNOWN_NAME = "\x03api\x07cluster\x04test\x00";
/** The question's name, type A, class IN, a minute to live, and 127.0.0.53. */
const ANSWER = Buffer.from([0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 127, 0, 0, 53]);

const server = createSocket("udp4").on("message", (query, { port, address }) => {
  const known = query.includes(KNOWN_NAME);
  const reply = Buffer.concat([query, ...(known ? [ANSWER] : [])]);
  reply.writeUInt16BE(known ? 0x8180 : 0x8183, 2);
  reply.writeUInt16BE(Number(known), 6);
  server.send(reply, port, address);
});
await once(server.bind(53, "127.0.0.1"), "listening");

const settings = join(makeTempFolder("dns").path, "resolv.conf");
writeFileSync(settings, "nameserver 127.0.0.1\nsearch cluster.test\n");
const lookUp = `Promise.all(["localhost", "api"].map(async (name) => (await dns.promises.lookup(name, 4)).address))`;
const pod = await runImage(JSON.parse(process.argv[2]!), {
  command: ["node", "-e", `${lookUp}.then((found) => console.log(JSON.stringify(found)))`],
  mounts: { "/etc/resolv.conf": settings },
});
await pod.exited;
console.log(pod.output());
server.close();
