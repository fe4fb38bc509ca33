/** The targets. No option changes them. */
export const TARGETS = {
  callsPerPoll: { Instance: 0.05, Route: 0.05, Service: 0.15 },
  shareOfEngineCpu: 0.25,
  peakMib: { small: 150, large: 240, ec2: 150, routes: 800 },
  /** What "flat" allows between the first third of the polls and the last. */
  driftPercent: 5,
  writesToReady: 6,
  writesAtRest: 0,
  startMs: 1000,
  editMs: 1000,
  firstEditMs: 6000,
  growth: 1,
  /** As multiples of ACK's figure. */
  ack: { createCpu: 1, createTime: 1, smallPeak: 1.1, largePeak: 0.7, pollCpu: 0.1 },
  idleMib: 60,
  ec2: { connections: 4, idlePercent: 1 },
  /** For the kinds of the `families` section that take one read, and those that take several. */
  batchedCallsPerPoll: 0.05,
  shareOfEngineCalls: 0.25,
};
