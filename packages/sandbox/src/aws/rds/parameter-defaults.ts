import type { Parameter } from "@aws-sdk/client-rds";

type Row = [
  families: RegExp,
  name: string,
  value: string | undefined,
  source: "engine-default" | "system",
  type?: "static",
];

const mysql = /^(mysql|mariadb|aurora-mysql|aurora\d)/;
const postgres = /postgres/;

/** A few well-known parameters. The first row that fits a family wins. */
const rows: Row[] = [
  [mysql, "autocommit", undefined, "engine-default"],
  [mysql, "character_set_client", undefined, "engine-default"],
  [mysql, "character_set_server", undefined, "engine-default"],
  [mysql, "innodb_file_per_table", "1", "system"],
  [mysql, "log_output", "FILE", "system"],
  [mysql, "lower_case_table_names", undefined, "engine-default", "static"],
  [mysql, "performance_schema", "0", "system", "static"],
  [postgres, "application_name", undefined, "engine-default"],
  [postgres, "log_checkpoints", "1", "engine-default"],
  [postgres, "max_connections", "LEAST({DBInstanceClassMemory/9531392},5000)", "system", "static"],
  [/^(postgres(1[5-9]|[2-8]\d)|aurora-postgresql(1[7-9]|[2-8]\d))$/, "rds.force_ssl", "1", "system"],
  [postgres, "rds.force_ssl", "0", "system"],
  [postgres, "rds.logical_replication", "0", "engine-default", "static"],
  [postgres, "shared_preload_libraries", "pg_stat_statements", "system", "static"],
];

/** By name. */
export function defaultParameters(family: string): Map<string, Parameter> {
  const defaults = new Map<string, Parameter>();
  for (const [families, ParameterName, ParameterValue, Source, ApplyType = "dynamic"] of rows) {
    if (!families.test(family) || defaults.has(ParameterName)) continue;
    defaults.set(ParameterName, {
      ParameterName,
      ParameterValue,
      Source,
      ApplyType,
      ApplyMethod: "pending-reboot",
      IsModifiable: true,
    });
  }
  return defaults;
}
