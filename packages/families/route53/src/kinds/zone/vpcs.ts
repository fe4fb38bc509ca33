/** A list of VPCs that is set is exclusive, but for those that have a ZoneAssociation of their own. */
import { byHook, type FieldDefinition, type Hooks, sendEach } from "@hawser/binding";
import type { Sides, UpdateContext } from "@hawser/binding";
import { asList, Refusal } from "@hawser/runtime";
import type { ZoneParameters } from "../../../generated/zone.types.ts";
import { type Vpc, vpcOf } from "../../vpcs.ts";
import type { Types, Zone } from "./read.ts";

/** By id alone, since a VPC cannot move to another region. */
function changesOf(want: Vpc[], have: Vpc[], { heldByObjects = [] }: Zone): { add: Vpc[]; remove: Vpc[] } {
  const notIn =
    (others: Vpc[]) =>
    ({ vpcId }: Vpc): boolean =>
      !others.some((other) => other.vpcId === vpcId);
  return {
    add: want.filter(notIn(have)),
    remove: have.filter(notIn(want)).filter(({ vpcId = "" }) => !heldByObjects.includes(vpcId)),
  };
}

/** Without this, a template that rendered no id would make a public zone, or take a VPC's DNS away. */
export function refuseVpcWithoutId(parameters: ZoneParameters): ZoneParameters {
  if (parameters.vpc?.some(({ vpcId }) => !vpcId)) throw new Refusal("each entry of vpc needs a vpcId");
  return parameters;
}

/** A zone is private if its create names a VPC, and that takes only one. The others follow as an update. */
export const createWithFirstVpc: NonNullable<Hooks<Types>["create"]> = ({ spec, request, partition }, standard) => {
  const [first] = spec.vpc ?? [];
  if (first) request.VPC = vpcOf(first, partition);
  return standard();
};

/** Additions come first, since a private zone cannot be without a VPC. If one is refused, nothing is removed. */
async function sendChanges({ call, want, have, resource, partition }: UpdateContext<Types>): Promise<void> {
  const { add, remove } = changesOf(refuseVpcWithoutId(want).vpc ?? [], have.vpc ?? [], resource);
  const sendAs = (
    operation: "AssociateVPCWithHostedZone" | "DisassociateVPCFromHostedZone",
    all: Vpc[],
  ): Promise<void> =>
    sendEach(
      all,
      async (part) => {
        for (const each of part) await call(operation, { HostedZoneId: resource.Id, VPC: vpcOf(each, partition) });
      },
      ({ vpcId = "" }) => vpcId,
    );
  await sendAs("AssociateVPCWithHostedZone", add);
  await sendAs("DisassociateVPCFromHostedZone", remove);
}

function sameIds(want: unknown, have: unknown, { resource }: Sides<Types>): boolean {
  const { add, remove } = changesOf(want as Vpc[], asList(have) as Vpc[], resource);
  return add.length + remove.length === 0;
}

/** An edit of only a region sends nothing, and the user is told so. */
function sameIdsAndRegions(want: unknown, have: unknown, sides: Sides<Types>): boolean {
  const isElsewhere = ({ vpcId, vpcRegion }: Vpc): boolean =>
    (asList(have) as Vpc[]).some((live) => live.vpcId === vpcId && (vpcRegion ?? live.vpcRegion) !== live.vpcRegion);
  return sameIds(want, have, sides) && !(want as Vpc[]).some(isElsewhere);
}

export const vpc: FieldDefinition<Types> = {
  create: byHook,
  read: "VPCs",
  update: sendChanges,
  sameList: Object.assign(sameIds, { surely: sameIdsAndRegions }),
  zero: "unset",
  remove: "keep",
  lateInit: false,
  neededForReady: true,
};
