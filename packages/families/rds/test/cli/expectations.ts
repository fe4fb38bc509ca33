export const losesData = ["Cluster", "ClusterSnapshot", "DBSnapshotCopy", "Instance", "Snapshot"];

/** Replicated backups have neither tags nor a parent in their region. */
export const traceless = ["DBInstanceAutomatedBackupsReplication"];
