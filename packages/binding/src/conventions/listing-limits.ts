/** What one listing may cost, since a tenant's endpoint can always offer another page. */

const MIB = 2 ** 20;
const MAX_PAGES = 10_000;
const MAX_MINUTES = 30;
const MAX_BYTES = 64 * MIB;
const MAX_SHARED_BYTES = 256 * MIB;
/** A listing below this is never refused for what others hold. */
const SMALL_BYTES = MIB;

/** Of all the listings under way in this process. */
let sharedBytes = 0;

export class ListingLimits {
  readonly #deadline = performance.now() + MAX_MINUTES * 60_000;
  readonly #tokens = new Set<string>();
  #bytes = 0;

  /** Throws unless the page after this one may be asked for. The caller is taken to keep every page. */
  goOnFrom(page: unknown, token: string): void {
    if (this.#tokens.has(token)) giveUp("repeats a page");
    this.#tokens.add(token);
    const bytes = sizeOf(page);
    this.#bytes += bytes;
    sharedBytes += bytes;
    if (this.#tokens.size >= MAX_PAGES) giveUp(`exceeds the limit of ${MAX_PAGES} pages`);
    if (performance.now() > this.#deadline) giveUp(`exceeds the limit of ${MAX_MINUTES} minutes`);
    if (this.#bytes > MAX_BYTES) giveUp(`exceeds the limit of ${MAX_BYTES / MIB} MiB`);
    if (this.#bytes > SMALL_BYTES && sharedBytes > MAX_SHARED_BYTES) {
      giveUp(`exceeds, with the others under way, the limit of ${MAX_SHARED_BYTES / MIB} MiB`);
    }
  }

  release(): void {
    sharedBytes -= this.#bytes;
    this.#bytes = 0;
  }
}

function giveUp(because: string): never {
  throw new Error(`gave up on a listing that ${because}; check the endpoint`);
}

/** A rough size in memory. The length as JSON would make a million empty items look cheap. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return 16 + value.length;
  if (typeof value !== "object" || value === null) return 8;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return Object.values(value).reduce<number>((sum, member) => sum + sizeOf(member), 64);
}
