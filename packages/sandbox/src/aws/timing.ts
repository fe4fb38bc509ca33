/** How long things take, in milliseconds. `Infinity` holds an operation until the value is lowered. */
export interface Timing {
  instanceCreating: number;
  /** Also covers a reboot, a rename and a promotion. */
  instanceModifying: number;
  /** How long a database keeps its status after a modify, with the changes only pending. The work begins afterwards. */
  modifyStarting: number;
  /** How long reads describe a database as it was before a modify or a reboot, with nothing pending. */
  staleReads: number;
  instanceDeleting: number;
  snapshotCreating: number;
  brokerCreating: number;
  brokerRebooting: number;
  brokerDeleting: number;
  /** How long a broker's new user waits if no reboot comes. In AWS that is for ever. */
  newUserPending: number;
  /** How long a deployment whose tasks start is in progress. */
  serviceDeploying: number;
  /** How long a deployment's tasks go on failing before a circuit breaker trips. */
  tasksFailing: number;
  /** How long the failed deployment is listed beside the one that takes its place. */
  serviceRollingBack: number;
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
  modifyStarting: 0,
  staleReads: 0,
  instanceDeleting: 0,
  snapshotCreating: 0,
  brokerCreating: 0,
  brokerRebooting: 0,
  brokerDeleting: 0,
  newUserPending: 0,
  serviceDeploying: 0,
  tasksFailing: 0,
  serviceRollingBack: 0,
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
  modifyStarting: 500,
  staleReads: 200,
  instanceDeleting: 1000,
  brokerCreating: 2000,
  brokerRebooting: 1000,
  brokerDeleting: 1000,
  newUserPending: Infinity,
  serviceDeploying: 500,
  tasksFailing: 1000,
  serviceRollingBack: 1000,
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
  /** On the clock of `performance.now()`. Undefined while it lasts. */
  endedAt(): number | undefined;
}

/** Measures one account's operations against whatever the timing is when somebody looks. */
export class Clock {
  private readonly running = new Set<Wait>();
  private readonly timing: () => Timing;

  constructor(timing: () => Timing) {
    this.timing = timing;
  }

  /** Given `after`, the time counts from that wait's end, whether or not anybody was looking then. */
  start(duration: keyof Timing, after?: Wait): Wait {
    const calledAt = performance.now();
    let lastSeenRunning = calledAt;
    let end: number | undefined;
    const endedAt = (): number | undefined => {
      if (end !== undefined) return end;
      const due = (after === undefined ? calledAt : (after.endedAt() ?? Infinity)) + this.timing()[duration];
      const now = performance.now();
      if (now < due) {
        lastSeenRunning = now;
        return undefined;
      }
      this.running.delete(wait);
      // A hold that was lifted ended then, not when the shorter duration would have.
      end = Math.max(due, lastSeenRunning);
      return end;
    };
    const wait: Wait = { endedAt, isOver: () => endedAt() !== undefined };
    this.running.add(wait);
    return wait;
  }

  /** Call before the timing changes, or a longer duration would reopen operations that ended unobserved. */
  closeFinished(): void {
    for (const wait of this.running) wait.isOver();
  }
}
