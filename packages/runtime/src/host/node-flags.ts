/** What Node runs a provider with, in the image and in the benchmark alike. */
export const NODE_FLAGS: readonly string[] = [
  // The default young generation grows under SDK traffic, and the process keeps that memory.
  "--max-semi-space-size=1",
  // Optimising the HTTP parser's WebAssembly takes 30 MiB and gains nothing here.
  "--liftoff-only",
];
