/** A refusal. `code` is a wire code or the name of an SDK exception, whose model then supplies code and status. */
export class AwsError extends Error {
  readonly code: string;
  readonly status: number | undefined;

  constructor(code: string, message: string, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** For what AWS allows but the stand-in cannot imitate, so that it is never mistaken for AWS's own answer. */
export function notImplemented(what: string): AwsError {
  return new AwsError("NotImplemented", `The AWS stand-in does not imitate ${what}.`, 501);
}
