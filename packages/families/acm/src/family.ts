import { defineFamily, quotaOfEach } from "@hawser/binding";

export default defineFamily({
  name: "acm",
  sdk: { package: "@aws-sdk/client-acm", client: "ACMClient" },
  tags: { add: "AddTagsToCertificate", remove: "RemoveTagsFromCertificate", list: "ListTagsForCertificate" },
  // From an older edition of ACM's quota page.
  rateLimits: [
    ...quotaOfEach(1, "ImportCertificate ListCertificates"),
    ...quotaOfEach(5, "RequestCertificate RenewCertificate UpdateCertificateOptions"),
    ...quotaOfEach(5, "AddTagsToCertificate RemoveTagsFromCertificate"),
    ...quotaOfEach(10, "DescribeCertificate ListTagsForCertificate DeleteCertificate"),
  ],
  defaults: { notFound: ["ResourceNotFoundException"] },
});
