/** Node exits on a flag that it does not know, so one whose version is not known gets only what every release takes. */
export function nodeFlagsFor(version: string | undefined): string[] {
  return [
    // The default young generation grows under SDK traffic, and the process keeps that memory.
    "--max-semi-space-size=2",
    // By default the heap grows to four times what is live before it is collected. Unlike a ceiling, this fits any fleet.
    "--heap-growing-percent=30",
    ...(version?.startsWith("24.") ? FOR_NODE_24 : []),
  ];
}

const FOR_NODE_24 = [
  // Node 24 stops collecting the young generation while it marks the old, and keeps the pages that a burst then takes.
  // This is the default of Node 20 to 23, and Node 26 has no such flag.
  "--no-separate-gc-phases",
  // Of V8's three compilers only Maglev is left, and only for hot code. The others cost more memory than they save time.
  "--no-sparkplug",
  "--no-turbofan",
  "--invocation-count-for-maglev=5000",
  // Compiling and collecting on other threads leaves their memory scattered among ours.
  "--single-threaded",
];

/** What Node runs a provider with, in the image and in the benchmark alike. */
export const NODE_FLAGS: readonly string[] = nodeFlagsFor("24.0.0");

/** For glibc's allocator, which otherwise keeps most of what V8's compilers and large responses once took. */
export const NODE_ENVIRONMENT: Readonly<Record<string, string>> = {
  // One pool for all threads, so that what one frees another can use.
  MALLOC_ARENA_MAX: "1",
  // Set, these no longer rise with the largest block seen, and a large block goes straight back to the kernel.
  MALLOC_MMAP_THRESHOLD_: "32768",
  MALLOC_TRIM_THRESHOLD_: "65536",
};
