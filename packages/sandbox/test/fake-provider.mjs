// A provider in outline: it converts, answers probes, and gives each Widget the status that its `mood` asks for.
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const flag = (name) => process.argv[process.argv.indexOf(name) + 1];
const portOf = (name) => Number(flag(name).split(":").at(-1));
console.log(JSON.stringify({ msg: "starting", args: process.argv.slice(2), env: process.env }));
process.on("SIGTERM", () => process.exit(0));

const [cert, key] = ["tls.crt", "tls.key"].map((name) => readFileSync(`${flag("--certs-dir")}/${name}`));
const webhook = https.createServer({ cert, key }, (incoming, outgoing) => {
  if (!incoming.url.startsWith("/convert")) return void outgoing.writeHead(404).end();
  void json(incoming).then(({ apiVersion, kind, request }) => {
    const convertedObjects = request.objects.map((object) => ({ ...object, apiVersion: request.desiredAPIVersion }));
    const response = { uid: request.uid, result: { status: "Success" }, convertedObjects };
    outgoing.setHeader("content-type", "application/json").end(JSON.stringify({ apiVersion, kind, response }));
  });
});
webhook.listen(portOf("--webhook-port"), flag("--webhook-host"));
for (const name of ["--metrics-bind-address", "--health-probe-bind-addr"]) {
  http.createServer((_incoming, outgoing) => outgoing.end("ok")).listen(portOf(name), "127.0.0.1");
}

const kubeconfig = readFileSync(process.env.KUBECONFIG, "utf8");
const setting = (name) => new RegExp(`${name}: (\\S+)`).exec(kubeconfig)[1];

function call(method, path, body) {
  const url = `${setting("server")}/apis/mq.aws.upbound.io/v1beta2/widgets${path}`;
  const headers = { authorization: `Bearer ${setting("token")}`, "content-type": "application/merge-patch+json" };
  const ca = Buffer.from(setting("certificate-authority-data"), "base64");
  return new Promise((resolve, reject) => {
    const request = https.request(url, { method, headers, ca }, (response) => resolve(json(response)));
    request.on("error", reject).end(JSON.stringify(body));
  });
}

async function reconcile({ metadata: { name }, spec, status }) {
  const { mood } = spec.forProvider;
  if (mood === "Fatal") {
    console.error(JSON.stringify({ msg: "out of widgets" }));
    process.exit(3);
  }
  if (status) return;
  const stuck = { status: "False", reason: "ReconcileError", message: "AWS said \x1b]0;title\x07\x1b[2Jno" };
  const conditions = ["Ready", "Synced"].map((type) => ({ type, ...(mood === "Stuck" ? stuck : { status: "True" }) }));
  await call("PATCH", `/${name}`, { metadata: { annotations: { "crossplane.io/external-name": `id-${name}` } } });
  await call("PATCH", `/${name}/status`, { status: { conditions } });
}

while (import.meta.url.includes("provider-mq")) {
  await call("GET", "")
    .then(({ items }) => Promise.all(items.map(reconcile)))
    .catch(() => undefined);
  await sleep(200);
}
