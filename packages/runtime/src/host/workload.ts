import { type Logger, qualifiedName, watchServed } from "@hawser/kube";
import { messageOf } from "../json.ts";
import { type Controller, type Host, joinProblems, type Workload } from "./host.ts";

export interface RunningWorkload {
  health(): string | undefined;
  stop(): Promise<void>;
}

type ControllerRecipe = Workload["controllers"][number];

/** Runs each controller for as long as its CRD is established. Crossplane may activate one late, or never. */
export function startWorkload(host: Host, workload: Workload): RunningWorkload {
  const { client, log, options } = host;
  const slots = new Map(workload.controllers.map((recipe) => [recipe.resource, new Slot(recipe, log)]));
  const served = watchServed(client, [...slots.keys()], {
    log,
    unhealthyAfterMs: options.watchUnhealthyAfterMs,
    onServed: (resource) => void slots.get(resource)?.start(),
    onGone: (resource) => void slots.get(resource)?.stop(),
  });

  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    served.stop();
    await Promise.all([...slots.values()].map((slot) => slot.stop()));
    // Last, since running handlers still use what the controllers share.
    await workload.stop();
  };
  return {
    health: () => joinProblems([served, workload, ...slots.values()].map((part) => part.health())),
    stop: () => (stopping ??= stop()),
  };
}

/** The place of one kind's controller. A new one waits until the last has stopped, so no object has two at once. */
class Slot {
  readonly #recipe: ControllerRecipe;
  readonly #log: Logger;
  #wanted = false;
  #controller: Controller | undefined;
  #vacated: Promise<void> = Promise.resolve();
  #failure: string | undefined;

  constructor(recipe: ControllerRecipe, log: Logger) {
    this.#recipe = recipe;
    this.#log = log;
  }

  health(): string | undefined {
    return this.#failure ?? this.#controller?.health();
  }

  async start(): Promise<void> {
    this.#wanted = true;
    await this.#vacated;
    this.#fill();
  }

  stop(): Promise<void> {
    const controller = this.#controller;
    this.#wanted = false;
    this.#controller = undefined;
    this.#failure = undefined;
    if (controller !== undefined) this.#vacated = this.#retire(controller);
    return this.#vacated;
  }

  #fill(): void {
    if (!this.#wanted || this.#controller !== undefined) return;
    try {
      this.#controller = this.#recipe.create();
      this.#controller.start();
      this.#log.info("controller started", this.#fields());
    } catch (error) {
      this.#failure = `the controller of ${qualifiedName(this.#recipe.resource)} did not start: ${messageOf(error)}`;
      this.#log.error("controller failed to start", { ...this.#fields(), error });
    }
  }

  async #retire(controller: Controller): Promise<void> {
    try {
      await controller.stop();
      this.#log.info("controller stopped", this.#fields());
    } catch (error) {
      this.#log.error("controller failed to stop", { ...this.#fields(), error });
    }
  }

  #fields(): Record<string, string> {
    const { kind, group } = this.#recipe.resource;
    return { kind, group };
  }
}
