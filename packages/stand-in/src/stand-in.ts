import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { allStarted, startOrUndo } from "@hawser/toolchain";
import type { Scope } from "./account.ts";
import { Accounts } from "./accounts.ts";
import type { Call } from "./calls.ts";
import type { Rule, RuleHandle } from "./faults.ts";
import { Front } from "./front.ts";
import type { Controls, Where } from "./hooks.ts";
import { startMoto } from "./moto/server.ts";
import type { Resource, ServiceEntry } from "./service.ts";
import { Services } from "./services.ts";
import { sessionsOf } from "./sts/sessions.ts";
import { type Timing, timingsOf } from "./timing.ts";

export interface StandInOptions {
  services: readonly ServiceEntry[];
  /** The path of moto's `moto_server`. */
  motoServer: string;
  timing?: Partial<Timing>;
  /** Called when moto ends by itself. */
  onCrash?: (error: Error) => void;
}

/** The services' hooks add further methods. */
export interface StandIn {
  readonly endpoint: string;
  /** Every request, in order of arrival. */
  readonly calls: Call[];
  /** What accounts use unless they have their own. */
  readonly timing: Readonly<Timing>;
  /** Applies to operations under way too. An account's own values win over the shared ones. */
  setTiming(timing: Partial<Timing>, account?: string): void;
  inject(rule: Rule): RuleHandle;
  /** Resolves once the requests now in flight, late ones included, are over. */
  idle(account?: string): Promise<void>;
  /** The live resources, whatever the read lag. A global service's are in every region. */
  inventory(where?: Where): Resource[];
  /** Starts applying the changes that wait for a maintenance window. */
  runMaintenanceWindow(where?: Where): Promise<void>;
  /** Ends the life of all credentials that STS has issued for the account's roles. */
  expireTokens(account?: string): void;
  /** Drops the account's resources, settings, rules and calls. */
  forget(account: string): void;
  stop(): Promise<void>;
}

export function startStandIn({ services: entries, motoServer, timing, onCrash }: StandInOptions): Promise<StandIn> {
  return startOrUndo(async (teardown) => {
    // Closing an idle connection can race with its reuse, which would be a fault that nobody injected.
    const server = createServer({ keepAliveTimeout: 0 });
    await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
    const stopping = new AbortController();
    setMaxListeners(0, stopping.signal);
    const close = (): Promise<void> => {
      stopping.abort();
      server.close();
      server.closeAllConnections();
      return Promise.resolve();
    };
    teardown.add(close);
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const [moto, hooks] = await allStarted([
      startMoto(motoServer, onCrash, host).then((started) => {
        teardown.add(() => started.stop());
        return started;
      }),
      Promise.all(entries.flatMap(({ loadHooks }) => loadHooks?.() ?? [])),
    ]);

    const accounts = new Accounts(moto, new Services(entries), timingsOf(entries).usual);
    accounts.configure({ timing }, undefined);
    const front = new Front(accounts, stopping.signal);
    server.on("request", (request, response) => void front.serve(request, response).catch(() => response.destroy()));

    const { controls, standIn } = steering(accounts, front);
    const whole = Object.assign(standIn, {
      endpoint: `http://${host}`,
      stop: () => close().then(() => teardown.run()),
    });
    for (const hooksOf of hooks) Object.assign(whole, hooksOf(controls));
    return whole;
  });
}

/** What tests, and the services' hooks, can do to a running stand-in. */
function steering(
  accounts: Accounts,
  front: Front,
): { controls: Controls; standIn: Omit<StandIn, "endpoint" | "stop"> } {
  const { services } = accounts;
  const forgetListeners: ((account: string) => void)[] = [];
  const scopes = ({ account, region }: Where = {}): Scope[] =>
    accounts
      .select(account)
      .flatMap((each) => each.regions.filter((name) => (region ?? name) === name).map((name) => each.scope(name)));

  return {
    controls: {
      scopes,
      setOptions: (options, account) => accounts.configure({ options }, account),
      onForget: (listener) => void forgetListeners.push(listener),
    },
    standIn: {
      calls: front.calls,
      get timing() {
        return Object.freeze({ ...accounts.shared.timing });
      },
      setTiming: (timing, account) => accounts.configure({ timing }, account),
      inject: (rule) => front.faults.inject(rule),
      idle: (account) => front.idle(account),
      inventory: ({ account, region } = {}) =>
        structuredClone(
          scopes({ account }).flatMap((scope) =>
            services.loaded
              .filter(({ global = false }) => global || (region ?? scope.region) === scope.region)
              .flatMap((service) => service.inventory?.(scope) ?? []),
          ),
        ),
      runMaintenanceWindow: async (where) => {
        for (const scope of scopes(where)) {
          for (const service of services.loaded) await scope.account.inTurn(async () => service.maintain?.(scope));
        }
      },
      expireTokens: (account) => {
        for (const each of accounts.select(account))
          for (const session of sessionsOf(each).values()) session.expiresAt = 0;
      },
      forget: (account) => {
        accounts.forget(account);
        front.forget(account);
        for (const listener of forgetListeners) listener(account);
      },
    },
  };
}
