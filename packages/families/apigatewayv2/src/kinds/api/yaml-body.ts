/**
 * Reads YAML in time that grows in step with it. Records hold a digest of the result, so a body that came to read
 * differently would be imported again, which replaces the API's routes.
 */
import { type Alias, isAlias, isCollection, isPair, isScalar, type Node, parseDocument } from "yaml";

/** Several times the largest object that Kubernetes stores. */
const MAX_COPIED_BYTES = 6 * 2 ** 20;

/** Nothing if the text is not one YAML document, or its aliases stand for too much. */
export function yamlAsJson(text: string): string | undefined {
  try {
    // The library compares each key with all before it, so `TreeCheck` finds the repeated ones.
    const document = parseDocument(text, { logLevel: "error", merge: true, prettyErrors: false, uniqueKeys: false });
    if (document.errors.length > 0) return undefined;
    new TreeCheck().measure(document.contents);
    return JSON.stringify(document.toJS());
  } catch {
    return undefined;
  }
}

interface Anchored {
  node: Exclude<Node, Alias>;
  /** Unknown until the node has ended. */
  size?: number;
}

/** Throws for a repeated key, and for aliases that lead nowhere, in a circle or to too much. It expands none. */
class TreeCheck {
  readonly #anchors = new Map<string, Anchored>();
  #copiedBytes = 0;

  /** About how long the node would be with its aliases expanded. */
  measure(node: unknown): number {
    if (isPair(node)) return this.measure(node.key) + this.measure(node.value);
    if (isAlias(node)) return this.#follow(node);
    if (!isScalar(node) && !isCollection(node)) return 1;
    const anchored: Anchored = { node };
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, anchored);
    anchored.size = 2 + (isScalar(node) ? (node.source?.length ?? 0) : this.#measureItems(node.items));
    return anchored.size;
  }

  #measureItems(items: readonly unknown[]): number {
    const keys = items.flatMap((item) => (isPair(item) && isScalar(item.key) ? [item.key.value] : []));
    if (new Set(keys).size < keys.length) throw new Error("a key is repeated");
    return items.reduce<number>((sum, item) => sum + this.measure(item), 0);
  }

  #follow(alias: Alias): number {
    const { node, size } = this.#anchors.get(alias.source) ?? {};
    if (size === undefined) throw new Error("an alias has no finished anchor");
    this.#copiedBytes += size;
    if (this.#copiedBytes > MAX_COPIED_BYTES) throw new Error("the aliases stand for too much");
    // Left to itself, each alias would search the document for its anchor.
    alias.resolve = () => node;
    return size;
  }
}
