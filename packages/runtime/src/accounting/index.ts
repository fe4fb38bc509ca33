export { configWorkload } from "./workload.ts";
