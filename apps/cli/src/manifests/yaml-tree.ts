import { isAlias, isCollection, isNode, isPair, isScalar, type Alias, type Document, type Node } from "yaml";
import { MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_SIZE, TOO_DEEP } from "./limits.ts";

export interface Fault {
  offset: number;
  message: string;
}

/** Of a node once its aliases are expanded. */
interface Extent {
  size: number;
  depth: number;
}

class FaultAt extends Error {
  readonly offset: number;

  constructor(node: Node, message: string) {
    super(message);
    this.offset = node.range?.[0] ?? 0;
  }
}

/** Checks the documents of one file for what the parser lets through, without expanding any alias. */
export class TreeCheck {
  /** What the aliases so far stand for. */
  #copiedBytes = 0;
  #aliases = 0;
  /** An anchor has no extent until its node has ended. */
  #anchors = new Map<string, { extent?: Extent }>();

  faultIn(document: Document): Fault | undefined {
    this.#aliases = 0;
    this.#anchors.clear();
    try {
      this.#measure(document.contents, 0);
      return undefined;
    } catch (error) {
      if (error instanceof FaultAt) return { offset: error.offset, message: error.message };
      throw error;
    }
  }

  /** `level` counts the collections around the node. */
  #measure(node: unknown, level: number): Extent {
    if (!isNode(node)) return { size: 1, depth: 0 };
    const extent = isAlias(node) ? this.#follow(node) : this.#measureOwn(node, level);
    if (level + extent.depth > MAX_DEPTH) throw new FaultAt(node, TOO_DEEP);
    return extent;
  }

  #measureOwn(node: Exclude<Node, Alias>, level: number): Extent {
    const anchored: { extent?: Extent } = {};
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, anchored);
    if (isScalar(node) && typeof node.value === "number" && !Number.isFinite(node.value)) {
      throw new FaultAt(node, "broken YAML: this number is not finite; put it in quotes if it is text");
    }
    anchored.extent = isCollection(node)
      ? this.#measureItems(node.items, level + 1)
      : { size: String(node.value).length + 2, depth: 0 };
    return anchored.extent;
  }

  #measureItems(items: unknown[], level: number): Extent {
    const total = { size: 2, depth: 1 };
    const keys = new Set<unknown>();
    for (const item of items) {
      if (isPair(item) && isScalar(item.key)) {
        if (keys.has(item.key.value)) throw new FaultAt(item.key, "broken YAML: Map keys must be unique");
        if (item.key.value !== "<<") keys.add(item.key.value);
      }
      for (const part of isPair(item) ? [item.key, item.value] : [item]) {
        const { size, depth } = this.#measure(part, level);
        total.size += size;
        total.depth = Math.max(total.depth, depth + 1);
      }
    }
    return total;
  }

  #follow(alias: Alias): Extent {
    const anchored = this.#anchors.get(alias.source);
    if (!anchored)
      throw new FaultAt(alias, `broken YAML: no anchor &${alias.source} comes before this in its document`);
    if (!anchored.extent) throw new FaultAt(alias, `broken YAML: &${alias.source} contains itself`);
    if (++this.#aliases > MAX_ALIASES) throw new FaultAt(alias, `this document has more than ${MAX_ALIASES} aliases`);
    this.#copiedBytes += anchored.extent.size;
    if (this.#copiedBytes > MAX_BYTES) throw new FaultAt(alias, `this file's aliases stand for more than ${MAX_SIZE}`);
    return anchored.extent;
  }
}
