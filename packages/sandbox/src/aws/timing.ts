/** How long things take, in milliseconds. `Infinity` holds an operation until the value is lowered. */
export interface Timing {
  instanceCreating: number;
  /** Also covers a reboot, a rename and a promotion. */
  instanceModifying: number;
  instanceDeleting: number;
  snapshotCreating: number;
  brokerCreating: number;
  brokerRebooting: number;
  brokerDeleting: number;
  serviceDraining: number;
  deploymentPending: number;
  domainNameUpdating: number;
  vpcLinkPending: number;
  vpcLinkDeleting: number;
  capacityProviderUpdating: number;
  capacityProviderDeleting: number;
  clusterAttaching: number;
  /** How long reads and listings miss a new resource. */
  readLag: number;
  /** A cap on the life of credentials that STS issues from now on. */
  tokenLifetime: number;
}

/** Every operation finishes at once. */
export const instantTiming: Timing = {
  instanceCreating: 0,
  instanceModifying: 0,
  instanceDeleting: 0,
  snapshotCreating: 0,
  brokerCreating: 0,
  brokerRebooting: 0,
  brokerDeleting: 0,
  serviceDraining: 0,
  deploymentPending: 0,
  domainNameUpdating: 0,
  vpcLinkPending: 0,
  vpcLinkDeleting: 0,
  capacityProviderUpdating: 0,
  capacityProviderDeleting: 0,
  clusterAttaching: 0,
  readLag: 0,
  tokenLifetime: Infinity,
};

export const defaultTiming: Timing = {
  ...instantTiming,
  instanceCreating: 2000,
  instanceModifying: 1000,
  instanceDeleting: 1000,
  brokerCreating: 2000,
  brokerRebooting: 1000,
  brokerDeleting: 1000,
  serviceDraining: 1000,
  deploymentPending: 1000,
  domainNameUpdating: 1000,
  vpcLinkPending: 1000,
  vpcLinkDeleting: 1000,
  capacityProviderUpdating: 1000,
  capacityProviderDeleting: 1000,
  clusterAttaching: 1000,
};

export interface Wait {
  isOver(): boolean;
}

/** Measures one account's operations against whatever the timing is when somebody looks. */
export class Clock {
  private readonly running = new Set<Wait>();
  private readonly timing: () => Timing;

  constructor(timing: () => Timing) {
    this.timing = timing;
  }

  start(duration: keyof Timing): Wait {
    const startedAt = performance.now();
    const wait: Wait = {
      isOver: () => {
        if (performance.now() - startedAt >= this.timing()[duration]) this.running.delete(wait);
        return !this.running.has(wait);
      },
    };
    this.running.add(wait);
    return wait;
  }

  /** Call before the timing changes, or a longer duration would reopen operations that ended unobserved. */
  closeFinished(): void {
    for (const wait of this.running) wait.isOver();
  }
}
