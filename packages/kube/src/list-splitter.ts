const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = ['"', "\\", "{", "}", "[", "]"].map(
  (character) => character.charCodeAt(0),
);
/** An item is within the list, and within its `items`. */
const ITEM_DEPTH = 2;
const ITEMS_BEGIN = /"items"\s*:\s*\[$/;

/**
 * Cuts the JSON of a Kubernetes list into its items as it arrives, since the whole may run to hundreds of megabytes.
 * It only counts brackets and leaves the rest to `JSON.parse`, which is many times faster than a streaming parser.
 */
export class ListSplitter {
  /** The list without its items. It is whole JSON only if the list was. */
  envelope = "";
  #item = "";
  #depth = 0;
  #inItems = false;
  #inString = false;
  /** The last chunk ended between a backslash and what it escapes. */
  #skip = 0;

  /** The items that this chunk completes. */
  write(chunk: string): string[] {
    const items: string[] = [];
    let [from, at, inString] = [0, this.#skip, this.#inString];
    for (; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === QUOTE) inString = !inString;
      else if (inString) at += Number(code === BACKSLASH);
      else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (this.#depth === ITEM_DEPTH && this.#inItems) from = at;
        if (++this.#depth !== ITEM_DEPTH) continue;
        this.envelope += chunk.slice(from, (from = at + 1));
        this.#inItems = ITEMS_BEGIN.test(this.envelope);
      } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --this.#depth <= ITEM_DEPTH && this.#inItems) {
        this.#inItems = this.#depth === ITEM_DEPTH;
        if (this.#inItems) items.push(this.#item + chunk.slice(from, at + 1));
        this.#item = "";
        from = at;
      }
    }
    if (!this.#inItems) this.envelope += chunk.slice(from);
    else if (this.#depth > ITEM_DEPTH) this.#item += chunk.slice(from);
    this.#skip = at - chunk.length;
    this.#inString = inString;
    return items;
  }
}
