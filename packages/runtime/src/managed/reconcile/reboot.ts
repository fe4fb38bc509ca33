/** The annotation that asks for one reboot. Like a create, it is stored first and never sent again on a guess. */
import { hash } from "node:crypto";
import type { KubeObject } from "@hawser/kube";
import { type Observation, tookNoEffect } from "../kind.ts";
import { ANNOTATIONS, annotation } from "../object.ts";
import type { ResourceRecord } from "../ownership/record.ts";
import type { Findings, Result } from "./outcome.ts";
import { emit, type Pass } from "./pass.ts";
import type { Task } from "./reconcile.ts";

function requestOf(object: KubeObject): string | undefined {
  const value = annotation(object, ANNOTATIONS.reboot);
  return value && hash("sha256", value, "base64url").slice(0, 8);
}

/** The request that has not been dealt with yet, if there is one. */
export function owedReboot(object: KubeObject, { reboot }: ResourceRecord): string | undefined {
  const request = requestOf(object);
  return request === reboot?.request ? undefined : request;
}

/** A manifest that still has the annotation must not reboot a resource that it creates or adopts. */
export function waiveReboot({ draft }: Pass): void {
  const request = owedReboot(draft.object, draft.record);
  if (request !== undefined) draft.note({ reboot: { request } });
}

export function rebootNotices({ draft }: Pass, { external, policies }: Task): Findings {
  const request = requestOf(draft.object);
  if (request === undefined) return {};
  const about = `annotation ${ANNOTATIONS.reboot}`;
  if (!external.reboot) return { notices: [`${about} has no effect on this kind`] };
  if (request !== draft.record.reboot?.request) {
    return policies.update ? {} : { notices: [`${about} waits for managementPolicies that allow an update`] };
  }
  const unsure = `${about}: AWS's answer was lost, so the reboot may not have happened. A new value asks again`;
  return draft.record.reboot.unanswered ? { notices: [unsure] } : {};
}

export const wantsReboot = ({ draft }: Pass, { external, policies }: Task): boolean =>
  policies.update && external.reboot !== undefined && owedReboot(draft.object, draft.record) !== undefined;

export async function reboot(pass: Pass, { external }: Task, observed: Observation): Promise<Result> {
  const { draft } = pass;
  const earlier = draft.record.reboot;
  const request = requestOf(draft.object) ?? "";
  const conclude = (outcome: ResourceRecord["reboot"]): Promise<boolean> =>
    draft.persist(() => {
      if (draft.record.reboot?.request === request) draft.note({ reboot: outcome });
    });

  draft.note({ reboot: { request, unanswered: true } });
  await draft.save();
  try {
    await external.reboot?.(observed);
  } catch (error) {
    if (tookNoEffect(error)) await conclude(earlier);
    throw error;
  }
  await conclude({ request });
  await emit(pass, "Normal", "RebootedExternalResource", "Successfully requested a reboot");
  return { outcome: { is: "acted" } };
}
