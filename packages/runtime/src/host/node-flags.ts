/** What Node runs a provider with, in the image and in the benchmark alike. */
export const NODE_FLAGS: readonly string[] = [
  // The default young generation grows under SDK traffic, and the process keeps that memory.
  "--max-semi-space-size=4",
  // By default the heap grows to four times what is live before it is collected. Unlike a ceiling, this fits any fleet.
  "--heap-growing-percent=20",
  // The Kubernetes client's dependencies load punycode, and the warning is not JSON like the rest of the log.
  "--disable-warning=DEP0040",
];
