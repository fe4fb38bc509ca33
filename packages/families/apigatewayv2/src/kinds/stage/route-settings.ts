/**
 * A stage's settings, for all routes and for single ones. AWS merges each update into them, takes the logging settings
 * only for a WebSocket API, and reads a limit of 0 as "refuse every request", so 0 is never the same as unset.
 */
import type { Context, Sides, UpdateContext } from "@hawser/binding";
import { asFields, asList, type Fields, mapValues, pickBy } from "@hawser/runtime";
import type { StageTypes } from "../../../generated/stage.types.ts";
import { unlessAlreadyGone } from "../../already-gone.ts";
import { endpointOf, isWebSocket } from "./addresses.ts";

type Stage = Sides<StageTypes>;
type Update = UpdateContext<StageTypes>;

export const LIMITS = ["throttlingBurstLimit", "throttlingRateLimit"] as const;
const LOGGING_OFF: Fields = { dataTraceEnabled: false, loggingLevel: "OFF" };

/** The settings besides the limits that a stage at this URL has, each with its value when unset. */
const switchesAt = (url: string | undefined): Fields => ({
  detailedMetricsEnabled: false,
  ...(isWebSocket(url) && LOGGING_OFF),
});

export const byRoute = (settings: unknown): Map<string, Fields> =>
  new Map(
    asList(settings)
      .map(asFields)
      .map((each) => [String(each.routeKey), each]),
  );

const limitsLeftOver = (want: Fields, have: Fields): string[] =>
  LIMITS.filter((name) => want[name] === undefined && have[name] !== undefined);

export function sameDefaultSettings(wanted: unknown, live: unknown, { have: stage, strict }: Stage): boolean {
  const [want, have] = [asFields(wanted), asFields(live)];
  const sameSwitch = ([name, off]: [string, unknown]): boolean =>
    (want[name] === undefined && !strict) || (want[name] ?? off) === (have[name] ?? off);
  return (
    Object.entries(switchesAt(stage.invokeUrl)).every(sameSwitch) &&
    LIMITS.every((name) => want[name] === undefined || want[name] === have[name])
  );
}

export function sameRouteSettings(wanted: unknown, live: unknown, sides: Stage): boolean {
  const [wants, haves] = [byRoute(wanted), byRoute(live)];
  const sameRoute = ([routeKey, want]: [string, Fields]): boolean => {
    const have = haves.get(routeKey);
    if (!have || (sides.strict && limitsLeftOver(want, have).length > 0)) return false;
    return sameDefaultSettings(want, have, sides);
  };
  return wants.size === haves.size && [...wants].every(sameRoute);
}

/** Settings of a request with every switch that the API has, and none that it lacks. */
function completed(settings: unknown, url: string | undefined): Fields {
  const { DataTraceEnabled = false, LoggingLevel = "OFF", ...rest } = asFields(settings);
  return { DetailedMetricsEnabled: false, ...rest, ...(isWebSocket(url) && { DataTraceEnabled, LoggingLevel }) };
}

const eachCompleted = (byKey: unknown, url: string | undefined): Fields =>
  mapValues(asFields(byKey), (settings) => completed(settings, url));

export async function createForProtocol(
  context: Context<StageTypes> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  const { request } = context;
  if (request.DefaultRouteSettings ?? request.RouteSettings) {
    const endpoint = await endpointOf(context);
    request.DefaultRouteSettings &&= completed(request.DefaultRouteSettings, endpoint);
    request.RouteSettings &&= eachCompleted(request.RouteSettings, endpoint);
  }
  return standard();
}

export function replaceDefaultSettings({ request, have }: Update): void {
  request.DefaultRouteSettings = completed(request.DefaultRouteSettings, have.invokeUrl);
}

/** A route loses a limit only with all of its settings. The update then puts the others back. */
export async function replaceRouteSettings({ call, place, request, resource, want, have }: Update): Promise<void> {
  const wants = byRoute(want.routeSettings);
  for (const [RouteKey, live] of byRoute(have.routeSettings)) {
    const wanted = wants.get(RouteKey);
    if (wanted && limitsLeftOver(wanted, live).length === 0) continue;
    await unlessAlreadyGone(
      call("DeleteRouteSettings", { ApiId: place.apiId, StageName: resource.StageName, RouteKey }),
    );
  }
  if (wants.size > 0) request.RouteSettings = eachCompleted(request.RouteSettings, have.invokeUrl);
  else delete request.RouteSettings;
}

export function settingsNotInEffect({ spec, have }: Stage): string[] {
  const blocks = [spec.defaultRouteSettings, ...(spec.routeSettings ?? [])].map(asFields);
  const isAskedFor = (off: unknown, name: string): boolean => blocks.some((block) => (block[name] ?? off) !== off);
  const ignored = isWebSocket(have.invokeUrl) ? [] : Object.keys(pickBy(LOGGING_OFF, isAskedFor));
  const live = asFields(have.defaultRouteSettings);
  const kept = spec.defaultRouteSettings ? limitsLeftOver(asFields(spec.defaultRouteSettings), live) : [];
  return [
    ...ignored.map((name) => `${name} has no effect: only a WebSocket API has it`),
    ...kept.map(
      (name) => `defaultRouteSettings.${name} stays at ${String(live[name])}: AWS cannot unset it, so give it a value`,
    ),
  ];
}
