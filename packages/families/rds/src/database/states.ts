const READY = ["available", "storage-optimization", "stopped"];
const FAILED = [
  ...["failed", "upgrade-failed"],
  ...["inaccessible-encryption-credentials", "inaccessible-encryption-credentials-recoverable"],
];

export const instanceStates = {
  member: "DBInstanceStatus",
  creating: ["creating"],
  ready: READY,
  deleting: ["deleting", "delete-precheck"],
  failed: [
    ...FAILED,
    ...["restore-error", "storage-full", "insufficient-capacity", "modify-failed"],
    ...["create", "credentials", "network", "option-group", "parameters", "restore"].map(
      (what) => `incompatible-${what}`,
    ),
  ],
};

export const clusterStates = {
  member: "Status",
  creating: ["creating", "preparing-data-migration", "migrating"],
  ready: READY,
  deleting: ["deleting"],
  failed: [...FAILED, "cloning-failed", "migration-failed"],
};
