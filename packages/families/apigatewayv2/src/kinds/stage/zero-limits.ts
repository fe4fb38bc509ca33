/** A throttling limit of 0 refuses requests, yet Terraform's state has 0 wherever AWS reports no limit. */
import type { Sides } from "@hawser/binding";
import { asFields } from "@hawser/runtime";
import type { StageParameters, StageTypes } from "../../../generated/stage.types.ts";
import { byRoute, LIMITS } from "./route-settings.ts";

const HELD = "its limit of 0 may only stand for the none that AWS has. Any edit of the field sends it as it is";

const zerosOf = (settings: unknown): string[] => LIMITS.filter((name) => asFields(settings)[name] === 0);

const wouldShut = (want: unknown, have: unknown): boolean =>
  zerosOf(want).some((name) => asFields(have)[name] === undefined);

export const wouldShutAllRoutes = ({ spec, have, neverSent }: Sides<StageTypes>): string | undefined =>
  neverSent && wouldShut(spec.defaultRouteSettings, have.defaultRouteSettings) ? HELD : undefined;

export function wouldShutSomeRoute({ spec, have, neverSent }: Sides<StageTypes>): string | undefined {
  const live = byRoute(have.routeSettings);
  const shuts = [...byRoute(spec.routeSettings)].some(([routeKey, want]) => wouldShut(want, live.get(routeKey)));
  return neverSent && shuts ? HELD : undefined;
}

export function zeroLimits({ defaultRouteSettings, routeSettings = [] }: StageParameters): string[] {
  const blocks: [string, unknown][] = [
    ["defaultRouteSettings", defaultRouteSettings],
    ...routeSettings.map((each): [string, unknown] => [`routeSettings of "${each.routeKey ?? ""}"`, each]),
  ];
  return blocks.flatMap(([where, settings]) => {
    const zeros = zerosOf(settings).join(" and ");
    return zeros ? [`${where} has 0 for ${zeros}, which to AWS means refusing requests, and not "no limit"`] : [];
  });
}
