import { compareVersions, expandVersion, startsWithVersion } from "@hawser/stand-in";
import { invalidCombination, invalidValue } from "./errors.ts";

export interface EngineFacts {
  pattern: RegExp;
  version: string;
  /** How many leading segments make the major version. */
  majorSegments: number;
  port: number;
  license: string;
  longestPassword: number;
  /** The size in GiB from which gp3 storage is striped, which raises its baseline and lets it be tuned. */
  stripedFrom?: number;
}

const mysql = {
  majorSegments: 2,
  port: 3306,
  license: "general-public-license",
  longestPassword: 41,
  stripedFrom: 400,
};

const postgres = {
  version: "17.5",
  majorSegments: 1,
  port: 5432,
  license: "postgresql-license",
  longestPassword: 128,
  stripedFrom: 400,
};

const engines: EngineFacts[] = [
  { ...mysql, pattern: /^mysql$/, version: "8.0.42" },
  { ...mysql, pattern: /^mariadb$/, version: "11.4.7" },
  { ...postgres, pattern: /^postgres$/ },
  { ...mysql, pattern: /^aurora$/, version: "5.6.mysql_aurora.1.23.4" },
  { ...mysql, pattern: /^aurora-mysql$/, version: "8.0.mysql_aurora.3.08.2" },
  { ...postgres, pattern: /^aurora-postgresql$/ },
  {
    pattern: /^(custom-)?oracle-(ee|se2)(-cdb)?$/,
    version: "19.0.0.0.ru-2025-04.rur-2025-04.r1",
    majorSegments: 1,
    port: 1521,
    license: "bring-your-own-license",
    longestPassword: 30,
    stripedFrom: 200,
  },
  {
    pattern: /^(custom-)?sqlserver-(ee|se|ex|web)$/,
    version: "16.00.4195.2.v1",
    majorSegments: 2,
    port: 1433,
    license: "license-included",
    longestPassword: 128,
  },
  {
    pattern: /^db2-(ae|se)$/,
    version: "11.5.9.0.sb00000000.r1",
    majorSegments: 2,
    port: 50000,
    license: "bring-your-own-license",
    longestPassword: 255,
    stripedFrom: 400,
  },
];

export function engineFacts(engine: string): EngineFacts {
  const facts = engines.find(({ pattern }) => pattern.test(engine));
  if (facts === undefined) throw invalidValue(`Invalid DB engine: ${engine}`);
  return facts;
}

export function fullVersion(engine: string, prefix: string | undefined): string {
  const { version } = engineFacts(engine);
  if (prefix === undefined) return version;
  if (!/^\d+(\.[\w-]+)*$/.test(prefix)) throw invalidCombination(`Cannot find version ${prefix} for ${engine}.`);
  return expandVersion(prefix, version);
}

export function majorVersion(engine: string, version: string): string {
  return version.split(".").slice(0, engineFacts(engine).majorSegments).join(".");
}

export function isAurora(engine: string): boolean {
  return engine.startsWith("aurora");
}

/** The parameter group family. */
export function familyOf(engine: string, version: string): string {
  const separator = engine.includes("-") && !isAurora(engine) ? "-" : "";
  // SQL Server's 15.00 is 15.0 here.
  return engine + separator + majorVersion(engine, version).replace(/\.00$/, ".0");
}

export function upgradedVersion(engine: string, current: string, wanted: string, allowMajor: boolean): string {
  if (startsWithVersion(current, wanted)) return current;
  const version = fullVersion(engine, wanted);
  if (compareVersions(version, current) < 0) {
    throw invalidCombination(`Cannot upgrade ${engine} from ${current} to ${version}.`);
  }
  if (!allowMajor && majorVersion(engine, version) !== majorVersion(engine, current)) {
    throw invalidCombination("A major version upgrade needs AllowMajorVersionUpgrade.");
  }
  return version;
}

export function checkPassword(engine: string, password: string): void {
  const { longestPassword } = engineFacts(engine);
  const forbidden = engine.includes("oracle") ? /[^!-~]|[/"@&']/ : /[^!-~]|[/"@]/;
  if (password.length < 8 || password.length > longestPassword || forbidden.test(password)) {
    throw invalidValue(`MasterUserPassword needs 8 to ${longestPassword} characters, all of them permitted ones.`);
  }
}
