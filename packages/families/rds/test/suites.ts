import type { SuiteFacts } from "@hawser/testkit";
import { dieAt, onAws } from "@hawser/testkit/faults";

export default {
  // Final snapshots are meant to outlive their databases.
  leftByDesign: (tenant) => tenant.writes.map(({ input }) => input.FinalDBSnapshotIdentifier),
  faults: {
    "copy-inherits-token": {
      ...onAws(
        dieAt("after", async (trial) => {
          const source = trial.subject.spec.forProvider.identifier;
          const copy = {
            SourceDBInstanceIdentifier: source,
            TargetDBInstanceIdentifier: `${source}-drill`,
            UseLatestRestorableTime: true,
          };
          await trial.addStranger("RestoreDBInstanceToPointInTime", copy);
          const { tags } = trial.tenant.inventory().find(({ name }) => name === `${source}-drill`)!;
          if (!("hawser.dev/create-token" in tags)) throw new Error("the copy did not inherit the token");
        }),
      ),
      phases: ["create"],
      firstOnly: true,
      applies: ({ title }) => title === "rds/Instance",
    },
  },
} satisfies SuiteFacts;
