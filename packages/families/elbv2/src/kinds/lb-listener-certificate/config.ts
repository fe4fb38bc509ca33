import { byListing, defineKind, templatedIdentifier } from "@hawser/binding";
import type { LBListenerCertificateTypes } from "../../../generated/lb-listener-certificate.types.ts";
import { wholeArn } from "../../arns.ts";
import family from "../../family.ts";
import { newListener, pendingCertificate } from "../../waits.ts";

export default defineKind<LBListenerCertificateTypes>(family, "LBListenerCertificate", {
  externalName: templatedIdentifier("{listenerArn}_{certificateArn}"),
  create: "AddListenerCertificates",
  read: "DescribeListenerCertificates",
  pickFrom: "Certificates",
  bulk: byListing(),
  delete: "RemoveListenerCertificates",
  notFound: ["ListenerNotFoundException", "CertificateNotFoundException"],
  waitsOn: [...pendingCertificate, newListener],
  fields: { certificateArn: { ...wholeArn, read: "CertificateArn" } },
  hooks: {
    // The listener's own certificate is listed too, and a second time if it has also been added.
    isItem: ({ IsDefault }) => IsDefault !== true,
    create({ place, request }, standard) {
      request.Certificates = [{ CertificateArn: place.certificateArn }];
      return standard();
    },
    async beforeDelete({ list, place, resource: { CertificateArn } }) {
      const listed = await list("DescribeListenerCertificates", "Certificates", { ListenerArn: place.listenerArn });
      // AWS then refuses to take it off the list.
      const isDefault = listed.some((each) => each.IsDefault === true && each.CertificateArn === CertificateArn);
      return isDefault ? "keep" : { Certificates: [{ CertificateArn }] };
    },
  },
});
