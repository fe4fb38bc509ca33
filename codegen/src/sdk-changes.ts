/** What a new SDK client offers or demands in the requests that the kinds send. */
import type { KindModel } from "./bind/kind.ts";
import type { SdkFacts } from "./facts.ts";

/** New request members that no field is bound to, and members that have become required. */
export function sdkChanges(models: KindModel[], before: SdkFacts, after: SdkFacts): string[] {
  return models.flatMap(({ table, sources }) => {
    const calls = [...Object.values(table.create), ...(table.update ? [table.update] : [])];
    const shapes = new Set(calls.flatMap(({ name }) => after.operations[name]?.input ?? []));
    const rows = JSON.stringify(table.rows);
    const lines: string[] = [];
    // A set visits what is added to it on the way, so this reaches every nested shape once.
    for (const shape of shapes) {
      for (const [member, type] of Object.entries(after.shapes[shape] ?? {})) {
        const earlier = before.shapes[shape]?.[member];
        const title = `${table.family}/${table.kind}: ${shape}.${member}`;
        const isBound = [...sources.values()].includes(`${shape}.${member}`) || rows.includes(`"path":["${member}"`);
        if (type.endsWith("!") && before.shapes[shape] && !earlier?.endsWith("!"))
          lines.push(`${title} is now required`);
        else if (earlier === undefined && before.shapes[shape] && !isBound)
          lines.push(`${title} is new and has no field`);
        const inner = /(\w+)>*!?$/.exec(type)?.[1] ?? "";
        if (inner in after.shapes) shapes.add(inner);
      }
    }
    return lines;
  });
}
