/** The fields that steer both an instance and a cluster. */
export const steering = {
  allowMajorVersionUpgrade: { steers: "Whether a change of `engineVersion` may cross a major version." },
  applyImmediately: { steers: "Whether changes are made at once, and not in the next maintenance window." },
  deleteAutomatedBackups: { steers: "Whether automated backups are deleted with the database. True by default." },
  finalSnapshotIdentifier: {
    steers: "The name of the snapshot taken on deletion. Needed unless `skipFinalSnapshot` is true.",
  },
  skipFinalSnapshot: { steers: "Whether to delete the database without taking a snapshot." },
};
