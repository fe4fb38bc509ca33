/** The little of 64-bit little-endian ELF that it takes to copy a program for another processor, without binutils. */

const MAGIC = Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1]);
const HEADER = { segmentsAt: 32, sectionsAt: 40, segmentSize: 54, segmentCount: 56, sectionCount: 60, size: 64 };
const SEGMENT = { load: 1, dynamic: 2, interpreter: 3 };
const DYNAMIC = { needed: 1, stringTable: 5, entrySize: 16 };

interface Segment {
  type: number;
  offset: number;
  address: number;
  size: number;
}

function word(elf: Buffer, at: number): number {
  return Number(elf.readBigUInt64LE(at));
}

function text(elf: Buffer, at: number): string {
  return elf.toString("latin1", at, elf.indexOf(0, at));
}

function segmentsOf(elf: Buffer): Segment[] {
  if (!elf.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error("Not a 64-bit little-endian ELF file.");
  return Array.from({ length: elf.readUInt16LE(HEADER.segmentCount) }, (_, position) => {
    const at = word(elf, HEADER.segmentsAt) + position * elf.readUInt16LE(HEADER.segmentSize);
    return {
      type: elf.readUInt32LE(at),
      offset: word(elf, at + 8),
      address: word(elf, at + 16),
      size: word(elf, at + 32),
    };
  });
}

/** The absolute path of the loader that a program asks for. */
export function interpreterOf(elf: Buffer): string {
  const segment = segmentsOf(elf).find(({ type }) => type === SEGMENT.interpreter);
  if (!segment) throw new Error("The program names no loader.");
  return text(elf, segment.offset);
}

/** The names of the shared libraries that it links to. */
export function librariesOf(elf: Buffer): string[] {
  const segments = segmentsOf(elf);
  const dynamic = segments.find(({ type }) => type === SEGMENT.dynamic);
  if (!dynamic) return [];
  const entries = Array.from({ length: dynamic.size / DYNAMIC.entrySize }, (_, position) => {
    const at = dynamic.offset + position * DYNAMIC.entrySize;
    return { tag: word(elf, at), value: word(elf, at + 8) };
  });
  const strings = entries.find(({ tag }) => tag === DYNAMIC.stringTable)?.value ?? -1;
  const holder = segments.find(
    ({ type, address, size }) => type === SEGMENT.load && strings >= address && strings < address + size,
  );
  if (!holder) throw new Error("The file's string table is in none of its segments.");
  const stringsAt = strings - holder.address + holder.offset;
  return entries.filter(({ tag }) => tag === DYNAMIC.needed).map(({ value }) => text(elf, stringsAt + value));
}

/** Drops what follows the last segment, which the loader never reads: debug information, symbols and section headers. */
export function stripped(elf: Buffer): Buffer {
  const end = Math.max(...segmentsOf(elf).map(({ offset, size }) => offset + size));
  const copy = Buffer.from(elf.subarray(0, end));
  return copy.fill(0, HEADER.sectionsAt, HEADER.sectionsAt + 8).fill(0, HEADER.sectionCount, HEADER.size);
}
