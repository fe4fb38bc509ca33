import { anyCase, byListing, defineKind, identifierFromProvider } from "@hawser/binding";
import type { LBListenerTypes } from "../../../generated/lb-listener.types.ts";
import { actionFields, keepClientSecrets } from "../../actions.ts";
import { listenerArn } from "../../arns.ts";
import { createOwn } from "../../creating.ts";
import family from "../../family.ts";
import { newTargetGroup, pendingCertificate } from "../../waits.ts";
import { attributeFields } from "./attributes.ts";
import { withProtocol } from "./protocol.ts";
import { tlsFields } from "./tls.ts";

export default defineKind<LBListenerTypes>(family, "LBListener", {
  externalName: identifierFromProvider("ListenerArn", {
    within: "loadBalancerArn",
    spelt: listenerArn,
    sentAs: ["ListenerArns"],
    uniqueBy: "port",
  }),
  token: "tag",
  create: "CreateListener",
  read: "DescribeListeners",
  list: "DescribeListeners",
  wholeList: true,
  bulk: byListing(),
  update: "ModifyListener",
  delete: "DeleteListener",
  notFound: ["ListenerNotFoundException", "LoadBalancerNotFoundException"],
  waitsOn: [
    ...pendingCertificate,
    newTargetGroup,
    { code: "TrustStoreNotReadyException", for: "its trust store to be active" },
    {
      code: "ResourceInUseException",
      for: "the target groups that have its load balancer as a target to let go of it",
    },
  ],
  fields: {
    ...actionFields("defaultAction", "DefaultActions"),
    ...attributeFields,
    ...tlsFields,
    "defaultAction.index": { mergeKey: "default" },
    arn: { read: "ListenerArn" },
    // Half of a move to HTTPS would serve plain text on its port.
    port: { zero: "unset", remove: "keep", together: "endpoint" },
    protocol: { encode: (protocol: string) => protocol.toUpperCase(), same: anyCase, together: "endpoint" },
  },
  hooks: {
    // AWS takes the listener or its load balancer, and not both.
    read: (_context, arn, standard) => standard({ ListenerArns: [arn] }),
    beforeCreate: withProtocol,
    create: (context, standard) => createOwn(context, standard, "Listener"),
    beforeUpdate({ request }) {
      keepClientSecrets(request.DefaultActions);
    },
  },
});
