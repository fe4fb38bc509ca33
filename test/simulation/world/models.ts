/** What sets each simulated kind apart, in the cloud and before the reconciler. */
import type { Recovery } from "@hawser/runtime";

export interface Model {
  recovery: Recovery;
  /** The create-only field of the spec that holds the key. A kind that the user names has its external name instead. */
  keyField?: string;
  /** The id is the key, a number of the cloud's choice after this prefix, or the key and a revision. */
  id: "key" | "revision" | { prefix: string };
  /** What a create does when its key is taken. */
  onClash: "refuse" | "overwrite" | "add";
  /** With data go a password, deletion protection and an endpoint. */
  holdsData?: boolean;
  taggable?: boolean;
  ignoresCase?: boolean;
  reportsAge?: boolean;
  reportsIncarnation?: boolean;
  createMs: number;
  deleteMs: number;
}

const instant = { createMs: 0, deleteMs: 0 };
const database = { holdsData: true, taggable: true, reportsAge: true, createMs: 20_000, deleteMs: 10_000 };
const tokenInTag = { recovery: "token", taggable: true, reportsAge: true } as const;

const models = {
  Cluster: { recovery: "name", id: "key", onClash: "refuse", ignoresCase: true, reportsIncarnation: true, ...database },
  Group: { recovery: "name", id: "key", onClash: "overwrite", taggable: true, ...instant },
  Database: { ...tokenInTag, keyField: "identifier", id: { prefix: "db" }, onClash: "refuse", ...database },
  Api: { ...tokenInTag, id: { prefix: "api" }, onClash: "add", ...instant },
  Revision: { ...tokenInTag, keyField: "family", id: "revision", onClash: "add", ...instant },
  Route: { recovery: "key", keyField: "routeKey", id: { prefix: "route" }, onClash: "refuse", ...instant },
  Setting: { recovery: "setting", keyField: "name", id: "key", onClash: "overwrite", ...instant },
} satisfies Record<string, Model>;

export type KindName = keyof typeof models;
export const MODELS: Record<KindName, Model> = models;
export const KIND_NAMES = Object.keys(models) as KindName[];

export const spelt = (kind: KindName, name: string) => (MODELS[kind].ignoresCase ? name.toLowerCase() : name);
