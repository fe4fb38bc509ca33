import { defineFamily } from "@hawser/binding";

/** ACM has a quota for each operation. */
const each = (perSecond: number, operations: string): { operations: RegExp; burst: number; perSecond: number }[] =>
  operations.split(" ").map((name) => ({ operations: new RegExp(`^${name}$`), burst: perSecond, perSecond }));

export default defineFamily({
  name: "acm",
  sdk: { package: "@aws-sdk/client-acm", client: "ACMClient" },
  tags: { add: "AddTagsToCertificate", remove: "RemoveTagsFromCertificate", list: "ListTagsForCertificate" },
  // From an older edition of ACM's quota page.
  rateLimits: [
    ...each(1, "ImportCertificate ListCertificates"),
    ...each(5, "RequestCertificate RenewCertificate UpdateCertificateOptions"),
    ...each(5, "AddTagsToCertificate RemoveTagsFromCertificate"),
    ...each(10, "DescribeCertificate ListTagsForCertificate DeleteCertificate"),
  ],
  defaults: { notFound: ["ResourceNotFoundException"] },
});
