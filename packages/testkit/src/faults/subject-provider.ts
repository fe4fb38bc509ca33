/** What a fault can do to the provider under test. */

export interface KubeWrite {
  /** It is to a Kubernetes Secret. */
  isSecret: boolean;
  body: any;
}

/** Stands between the provider and the API server. `send` carries the write out, with `body` if given. */
export type WriteHook = (write: KubeWrite, send: (body?: unknown) => Promise<any>) => Promise<unknown>;

export abstract class SubjectProvider {
  /** The innermost comes first. */
  hooks: WriteHook[] = [];
  /** Everything that it has written anywhere but to a Secret. */
  protected said: string[] = [];
  #restarting: Promise<void> = Promise.resolve();

  abstract start(): Promise<void>;
  /** Ends it with no chance to say or save anything. */
  abstract kill(): Promise<void>;

  /** Resolves once it is dead. It comes back, knowing nothing, after `whileDown`. */
  async crash(whileDown?: () => Promise<unknown>) {
    await this.#restarting;
    const dead = this.kill();
    this.#restarting = dead.then(whileDown).then(() => this.start());
    // A failure here is reported by `running`.
    this.#restarting.catch(() => undefined);
    await dead;
  }

  running() {
    return this.#restarting;
  }

  /** What it has said since the transcript was last taken. */
  transcript() {
    return this.said.join("\n");
  }

  takeTranscript() {
    return this.said.splice(0).join("\n");
  }

  protected intercept(write: KubeWrite, send: (body?: unknown) => Promise<unknown>) {
    if (!write.isSecret) this.said.push(JSON.stringify(write.body));
    const chain = this.hooks.reduce<typeof send>(
      (next, hook) => (body) => hook({ ...write, body: body ?? write.body }, next),
      send,
    );
    return chain();
  }
}
