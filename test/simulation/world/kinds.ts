/** A ManagedKind over the simulated cloud, for each way of recovery. */
import type { Applied, Connection, Desired, External, Fields, ManagedKind, Observation } from "@hawser/runtime";
import { asText, type Place, Refusal, type Round } from "@hawser/runtime";
import type { Creation, Landing, Site } from "./cloud.ts";
import { compare, digestOf, PASSWORD, settingsOf, specOf, wantedOf } from "./compare.ts";
import type { Call, Door, Process } from "./door.ts";
import { type KindName, MODELS, spelt } from "./models.ts";
import { identityOf, observationOf } from "./observation.ts";

export const TIMEOUT_MS = 20 * 60_000;

/** By account as well, since a ProviderConfig can change in the middle of a round. */
const rounds = new WeakMap<Round, Map<string, Promise<(Observation | undefined)[]>>>();

/** Each process needs its own, so that the calls of a dead one stop. */
export function kindOf(kind: KindName, door: Door, process: Process = { name: "", killed: false }): ManagedKind {
  const { recovery, keyField, id, onClash, holdsData = false, taggable = false } = MODELS[kind];
  const ownership = {
    ...(id === "key" && { reusesIds: true as const }),
    addressOf: (place: Place, name: string) => `${place.region}/${spelt(kind, name)}`,
    ...(holdsData && { asksForProtection: (desired: Desired) => specOf(desired).deletionProtection === true }),
  };
  return {
    family: "sim",
    kind,
    plural: `${kind.toLowerCase()}s`,
    versions: { cluster: "v1beta1", namespaced: "v1beta1" },
    recovery,
    uniqueBy: onClash === "refuse" ? keyField : undefined,
    holdsData,
    taggable,
    timeouts: { create: TIMEOUT_MS, update: TIMEOUT_MS, delete: TIMEOUT_MS },
    references: [],
    secrets: holdsData ? [{ path: [PASSWORD], publishAs: [PASSWORD], generatedBy: "autoGeneratePassword" }] : [],
    volatile: [],
    bulk: { size: 20, seatOf: (place, subject) => ({ group: place.region!, subject }) },
    placeOf,
    check(desired) {
      const keyless = keyField !== undefined && specOf(desired)[keyField] === undefined;
      return { problems: keyless ? [`${keyField} is required`] : [], notices: [] };
    },
    connect: (connection) => Promise.resolve(externalOf(kind, door, process, connection)),
    ...ownership,
  };
}

function placeOf({ forProvider, initProvider }: Desired): Place {
  const region = asText(forProvider.region ?? initProvider.region);
  if (region === undefined) throw new Refusal("spec.forProvider.region is not set");
  return { region };
}

const passwordIn = ({ secrets }: Desired) => secrets.find(({ id, value }) => id === PASSWORD && value !== undefined);

function externalOf(kind: KindName, door: Door, process: Process, connection: Connection): External {
  const model = MODELS[kind];
  const { cloud } = door;
  const caller = connection.object;
  const uid = caller.metadata.uid!;
  const config = connection.config as { account: string; skip_credentials_validation?: boolean };
  const { account } = config;

  const callOf = (operation: Call["operation"], place: Place, target?: string, values?: Creation): Call => {
    const mutating = operation !== "read" && operation !== "search";
    const sentAt = Date.now();
    return { operation, mutating, kind, account, region: place.region!, caller, process, sentAt, target, values };
  };
  const observe = (site: Site, id: string) => {
    const resource = cloud.read(site, id);
    return resource && observationOf(resource);
  };
  const ask = <T>(call: Call, answer: (site: Site) => T) => door.send(call, () => answer(call));
  const write = async (call: Call, apply: (site: Site) => Landing) => {
    connection.assertLeader();
    const answer = ({ resource }: Landing) => resource && identityOf(resource);
    return door.write(call, () => apply(call), answer);
  };

  return {
    account: () => Promise.resolve(config.skip_credentials_validation ? undefined : account),
    read: (place, id) => ask(callOf("read", place, id), (site) => observe(site, id)),
    async readInRound(place, id, round) {
      const byAccount = rounds.get(round) ?? new Map<string, Promise<(Observation | undefined)[]>>();
      const answer =
        byAccount.get(account) ??
        ask(callOf("read", place), (site) => round.subjects.map((subject) => observe(site, subject)));
      rounds.set(round, byAccount.set(account, answer));
      return (await answer)[round.subjects.indexOf(id)];
    },
    search: ({ place, key }) => ask(callOf("search", place, key), (site) => cloud.search(site, key).map(observationOf)),

    planCreate(desired, token, { name, replacing }) {
      const spec = specOf(desired);
      const values: Fields = {};
      const applied: Applied = {};
      for (const field of settingsOf(model)) {
        if (spec[field] === undefined) continue;
        // A new revision keeps the live value of whatever only initProvider sets.
        values[field] = desired.forProvider[field] ?? replacing?.atProvider[field] ?? spec[field];
        applied[field] = digestOf(spec[field]);
      }
      const password = passwordIn(desired);
      if (password) applied[PASSWORD] = password.fingerprint;
      const place = replacing?.place ?? placeOf(desired);
      const key = name ?? (model.keyField && asText(values[model.keyField]));
      const creation = { ...values, key, password: password?.value, ...(model.recovery === "token" && { token }) };
      const send = async () =>
        (await write(callOf("create", place, key, creation), (site) => cloud.create(site, creation, uid)))!;
      return { place, key, applied, send };
    },

    compare: (observed, basis) => compare(model, observed, basis),
    essenceOf: ({ atProvider, ...rest }) => rest,
    async update({ place, id }, basis, changes) {
      const wanted: Fields = { ...wantedOf(basis), [PASSWORD]: passwordIn(basis.desired)?.value };
      const values = Object.fromEntries(changes.map(({ field }) => [field, wanted[field]]));
      await write(callOf("update", place, id, values), (site) => cloud.update(site, id, values, uid));
    },
    finishUpdate: () => Promise.resolve(false),
    async removeToken({ place, id }) {
      await write(callOf("removeToken", place, id), (site) => cloud.removeToken(site, id));
    },
    async delete({ place, id }) {
      const unprotect = caller.spec.forProvider.deletionProtection === false;
      await write(callOf("delete", place, id), (site) => cloud.delete(site, id, { unprotect }));
      return "requested";
    },
    userOf: ({ place, id }) => ask(callOf("read", place, id), (site) => cloud.read(site, id)?.usedBy),
  };
}
