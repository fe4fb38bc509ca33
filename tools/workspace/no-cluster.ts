/** Replaces the Kubernetes client in the generator, which imports the runtime and never calls a cluster. */
export function KubeConfig(): never {
  throw new Error("The generator has no Kubernetes client. See tsconfig.generate.json.");
}
