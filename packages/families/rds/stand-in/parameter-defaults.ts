import type { Parameter } from "@aws-sdk/client-rds";

type Row = [
  families: RegExp,
  name: string,
  dataType: "boolean" | "integer" | "list" | "string",
  value: string | undefined,
  source: "engine-default" | "system",
  type?: "static",
];

const mysql = /^(mysql|mariadb|aurora-mysql|aurora\d)/;
const postgres = /postgres/;

/** A few well-known parameters. The first row that fits a family wins. */
const rows: Row[] = [
  [mysql, "autocommit", "boolean", undefined, "engine-default"],
  [mysql, "character_set_client", "string", undefined, "engine-default"],
  [mysql, "character_set_server", "string", undefined, "engine-default"],
  [mysql, "event_scheduler", "string", undefined, "engine-default"],
  [mysql, "general_log", "boolean", undefined, "engine-default"],
  [mysql, "innodb_file_per_table", "boolean", "1", "system"],
  [mysql, "log_output", "string", "FILE", "system"],
  [mysql, "lower_case_table_names", "integer", undefined, "engine-default", "static"],
  [mysql, "performance_schema", "boolean", "0", "system", "static"],
  [mysql, "slow_query_log", "boolean", undefined, "engine-default"],
  [postgres, "application_name", "string", undefined, "engine-default"],
  [postgres, "log_checkpoints", "boolean", "1", "engine-default"],
  [postgres, "log_disconnections", "boolean", undefined, "engine-default"],
  [postgres, "log_duration", "boolean", undefined, "engine-default"],
  [postgres, "log_lock_waits", "boolean", undefined, "engine-default"],
  [postgres, "max_connections", "integer", "LEAST({DBInstanceClassMemory/9531392},5000)", "system", "static"],
  [/^(postgres(1[5-9]|[2-8]\d)|aurora-postgresql(1[7-9]|[2-8]\d))$/, "rds.force_ssl", "boolean", "1", "system"],
  [postgres, "rds.force_ssl", "boolean", "0", "system"],
  [postgres, "rds.logical_replication", "boolean", "0", "engine-default", "static"],
  [postgres, "shared_preload_libraries", "list", "pg_stat_statements", "system", "static"],
  [postgres, "synchronous_commit", "string", undefined, "engine-default"],
  [postgres, "track_activities", "boolean", undefined, "engine-default"],
];

/** A boolean is stored as 1 or 0, however it was spelt. */
export function storedValue({ DataType }: Parameter = {}, value = ""): string {
  if (DataType !== "boolean") return value;
  if (/^(on|true)$/i.test(value)) return "1";
  return /^(off|false)$/i.test(value) ? "0" : value;
}

/** By name. */
export function defaultParameters(family: string): Map<string, Parameter> {
  const defaults = new Map<string, Parameter>();
  for (const [families, ParameterName, DataType, ParameterValue, Source, ApplyType = "dynamic"] of rows) {
    if (!families.test(family) || defaults.has(ParameterName)) continue;
    defaults.set(ParameterName, {
      ParameterName,
      ParameterValue,
      DataType,
      AllowedValues: DataType === "boolean" ? "0,1" : undefined,
      Source,
      ApplyType,
      ApplyMethod: "pending-reboot",
      IsModifiable: true,
    });
  }
  return defaults;
}
