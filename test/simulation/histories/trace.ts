import { ANNOTATIONS } from "@hawser/runtime";
import type { Run } from "./run.ts";

/** Logs each change in the cluster and each write to the cloud, for reading a failure. */
export function traceOf({ world }: Run, log: (line: string) => void): void {
  world.door.onWrite(({ call, effect, resource }) => {
    const what = `${call.operation} ${resource?.id}#${resource?.serial} in ${call.region}: ${effect}`;
    log(
      `${world.clock.elapsed}   cloud ${what}, by ${call.caller.metadata.namespace ?? ""}/${call.caller.metadata.name}`,
    );
  });
  world.store.onChange(({ type, resource, object, previous, by }) => {
    if (resource.kind.startsWith("ProviderConfig")) return;
    const { namespace = "", name, annotations, deletionTimestamp } = object.metadata;
    const record = annotations?.[ANNOTATIONS.record];
    const conditions = (of) =>
      of?.status?.conditions
        ?.filter((c) => c.type !== "LastAsyncOperation")
        .map((c) => `${c.type}=${c.status} ${c.message ?? ""}`)
        .join("| ");
    const news = [
      deletionTimestamp && "deleting",
      record !== previous?.metadata.annotations?.[ANNOTATIONS.record] && (record ?? "no record"),
      conditions(object) !== conditions(previous) && conditions(object),
      object.data && JSON.stringify([object.data, annotations]),
    ];
    log(
      `${world.clock.elapsed}   ${by} ${type} ${resource.kind} ${namespace}/${name} ${news.filter(Boolean).join(" ")}`,
    );
  });
}
