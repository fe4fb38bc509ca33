/** Does the job in its argument, and prints the result as JSON. */
import { replay, search } from "./histories/search.ts";
import type { Job } from "./program.ts";

const job: Job = JSON.parse(process.argv[2]!);
console.log(JSON.stringify("search" in job ? await search(job.search) : await replay(job.replay)));
