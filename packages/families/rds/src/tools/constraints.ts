import { ApplyMethod } from "@aws-sdk/client-rds";
import { type Choice, type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { AT_REST } from "../kinds/instance-state/hooks.ts";

const HYPHENS = "with a letter first, and no hyphen last or after another";

const identifier = (max: number): TextRule => ({
  length: [1, max],
  form: { pattern: /^[a-z](-?[a-z\d])*$/i, words: `letters, digits and hyphens, ${HYPHENS}` },
});

/** AWS's own groups have dots, as in default.postgres17, and it takes them in other names too. */
const parameterGroupName: TextRule = {
  length: [1, 255],
  form: { pattern: /^[a-z](-?[a-z\d.])*$/i, words: `letters, digits, dots and hyphens, ${HYPHENS}` },
};

/** Each engine has a lower limit of its own on the length. */
const password: TextRule = {
  length: [8, 255],
  form: { pattern: /^[ !#-.0-?A-~]*$/, words: 'printable ASCII characters other than /, " and @' },
};

const engine: Choice = {
  oneOf: [
    ...["aurora", "aurora-mysql", "aurora-postgresql", "mariadb", "mysql", "postgres", "docdb", "neptune"],
    ...["db2-ae", "db2-ce", "db2-se"],
    ...["ee", "ee-cdb", "se2", "se2-cdb"].flatMap((edition) => [`oracle-${edition}`, `custom-oracle-${edition}`]),
    ...["ee", "se", "ex", "web", "dev-ee"].map((edition) => `sqlserver-${edition}`),
    ...["ee", "se", "web", "dev"].map((edition) => `custom-sqlserver-${edition}`),
  ],
};

const parameters = { "parameter.applyMethod": { oneOf: Object.values(ApplyMethod), anyCase: true } } as const;

interface Deletion {
  deletionProtection?: boolean;
  finalSnapshotIdentifier?: string;
  replicateSourceDb?: string;
  skipFinalSnapshot?: boolean;
}

/** Whoever sets deletionProtection means to edit the spec before a delete, and a replica needs no snapshot. */
function undeletable(spec: Deletion): string | undefined {
  if (spec.deletionProtection || spec.skipFinalSnapshot || spec.finalSnapshotIdentifier || spec.replicateSourceDb) {
    return undefined;
  }
  return "the database could not be deleted: set finalSnapshotIdentifier, or skipFinalSnapshot or deletionProtection to true";
}

export const constraints: Constraints = {
  Cluster: of<Types.ClusterTypes>({
    name: identifier(63),
    fields: { engine, finalSnapshotIdentifier: identifier(255), masterPassword: password, masterPasswordWo: password },
    undeletable,
  }),
  ClusterEndpoint: of<Types.ClusterEndpointTypes>({
    name: identifier(63),
    fields: { customEndpointType: { oneOf: ["ANY", "READER", "WRITER"], anyCase: true } },
  }),
  ClusterInstance: of<Types.ClusterInstanceTypes>({ name: identifier(63), fields: { engine } }),
  ClusterParameterGroup: of<Types.ClusterParameterGroupTypes>({ name: parameterGroupName, fields: parameters }),
  ClusterSnapshot: of<Types.ClusterSnapshotTypes>({ fields: { dbClusterSnapshotIdentifier: identifier(255) } }),
  DBSnapshotCopy: of<Types.DBSnapshotCopyTypes>({ fields: { targetDbSnapshotIdentifier: identifier(255) } }),
  EventSubscription: { name: identifier(255) },
  GlobalCluster: of<Types.GlobalClusterTypes>({
    name: {
      length: [1, 255],
      form: { pattern: /^[a-z][\w:.-]*$/i, words: "letters, digits and _ : . -, with a letter first" },
    },
    fields: { engine },
  }),
  Instance: of<Types.InstanceTypes>({
    fields: {
      engine,
      finalSnapshotIdentifier: identifier(255),
      identifier: identifier(63),
      identifierPrefix: {
        length: [1, 63],
        form: {
          pattern: /^[a-z](-?[a-z\d])*-?$/i,
          words: "letters, digits and hyphens, with a letter first and no hyphen after another",
        },
      },
      password,
      passwordWo: password,
      storageType: { oneOf: ["aurora", "aurora-iopt1", "gp2", "gp3", "io1", "io2", "standard"] },
    },
    undeletable,
  }),
  InstanceState: of<Types.InstanceStateTypes>({ fields: { state: { oneOf: AT_REST } } }),
  OptionGroup: { name: identifier(255) },
  ParameterGroup: of<Types.ParameterGroupTypes>({ name: parameterGroupName, fields: parameters }),
  Proxy: { name: identifier(63) },
  ProxyEndpoint: { name: identifier(63) },
  Snapshot: { name: identifier(255) },
  SubnetGroup: {
    name: { length: [1, 255], form: { pattern: /^[\w .-]*$/, words: "letters, digits, spaces and _ . -" } },
  },
};
