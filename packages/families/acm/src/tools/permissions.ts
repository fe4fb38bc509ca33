import { inService, linkedRole, type Permissions } from "@hawser/binding";

export const permissions: Permissions = {
  dependencies: () => [
    // A private certificate is issued in the caller's name, and renewed in that of the linked role.
    [
      "(Request|Renew)Certificate",
      {
        sid: "AcmPrivateCertificates",
        actions: inService("acm-pca", "GetCertificate IssueCertificate"),
      },
    ],
    ["RequestCertificate", linkedRole("AcmLinkedRole", "acm")],
  ],
  warnings: (grants) =>
    grants("acm-pca:IssueCertificate")
      ? [
          "With acm-pca:IssueCertificate, the provider can have any private authority of its account sign. Remove it if you request no private certificates",
        ]
      : [],
};
