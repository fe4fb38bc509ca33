export interface OptionFacts {
  engines: RegExp;
  port?: number;
  version?: string;
  settings?: Record<string, string>;
  /** A persistent option stays while the group is in use, a permanent one for good. */
  stays?: "persistent" | "permanent";
}

/** What AWS fills in for a few well-known options, by name. */
export const knownOptions: Record<string, OptionFacts | undefined> = {
  APEX: { engines: /oracle/, version: "23.2.v1" },
  MARIADB_AUDIT_PLUGIN: {
    engines: /mysql|mariadb/,
    settings: {
      SERVER_AUDIT_EVENTS: "CONNECT,QUERY",
      SERVER_AUDIT_LOGGING: "ON",
      SERVER_AUDIT_QUERY_LOG_LIMIT: "1024",
    },
  },
  MEMCACHED: {
    engines: /mysql/,
    port: 11211,
    settings: { BINDING_PROTOCOL: "auto", CHUNK_SIZE: "48", MAX_SIMULTANEOUS_CONNECTIONS: "1024" },
  },
  OEM: { engines: /oracle/, port: 5500 },
  OEM_AGENT: { engines: /oracle/, port: 3872, version: "13.5.0.0.v1", settings: { MINIMUM_TLS_VERSION: "TLSv1" } },
  SQLSERVER_BACKUP_RESTORE: { engines: /sqlserver/ },
  SQLT: { engines: /oracle/, version: "2018-07-25.v1", settings: { LICENSE_PACK: "N" } },
  SSL: { engines: /oracle/, port: 2484, settings: { "SQLNET.SSL_VERSION": "1.0" } },
  TDE: { engines: /oracle|sqlserver/, stays: "persistent" },
  Timezone: { engines: /oracle/, settings: { TIME_ZONE: "UTC" }, stays: "permanent" },
};
