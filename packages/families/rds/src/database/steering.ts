/** What the fields that steer both an instance and a cluster do. */
export const steering = {
  allowMajorVersionUpgrade: "Whether a change of `engineVersion` may cross a major version.",
  applyImmediately: "Whether changes are made at once, and not in the next maintenance window.",
  deleteAutomatedBackups: "Whether automated backups are deleted with the database. True by default.",
  finalSnapshotIdentifier: "The name of the snapshot taken on deletion. Needed unless `skipFinalSnapshot` is true.",
  skipFinalSnapshot: "Whether to delete the database without taking a snapshot.",
};
