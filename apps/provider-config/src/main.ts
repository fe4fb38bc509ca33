import { configWorkload, runProvider } from "@hawser/runtime";

await runProvider({ name: "config", conversions: [], workload: configWorkload });
