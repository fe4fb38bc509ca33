/** A fault in a config or a schema, worded for the person who must fix it. */
export class GenerationError extends Error {
  constructor(problems: string[]) {
    super(problems.join("\n"));
  }
}
