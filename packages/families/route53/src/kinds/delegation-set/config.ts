import { defineKind, identifierFromProvider } from "@hawser/binding";
import type { DelegationSetTypes } from "../../../generated/delegation-set.types.ts";
import family from "../../family.ts";
import { arnAs, spelledBare } from "../../ids.ts";
import { foundByReference, putReferenceName, referenceName, spentReference } from "../../references.ts";

export default defineKind<DelegationSetTypes>(family, "DelegationSet", {
  externalName: identifierFromProvider("Id", { spelt: spelledBare }),
  ...foundByReference,
  create: "CreateReusableDelegationSet",
  read: "GetReusableDelegationSet",
  list: "ListReusableDelegationSets",
  delete: "DeleteReusableDelegationSet",
  notFound: ["NoSuchDelegationSet"],
  waitsOn: [
    spentReference("DelegationSetAlreadyCreated"),
    { code: "DelegationSetInUse", for: "the zones that use it to be deleted" },
  ],
  fields: { arn: { read: arnAs("delegationset") }, referenceName },
  hooks: {
    create({ request, spec }, standard) {
      putReferenceName(request, spec.referenceName);
      return standard();
    },
  },
});
