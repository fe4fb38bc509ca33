import { ACM, KeyAlgorithm } from "@aws-sdk/client-acm";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, add }) => {
  const acm = new ACM(config);
  const listed = await acm.listCertificates({ Includes: { keyTypes: Object.values(KeyAlgorithm) } });
  for (const { CertificateArn } of listed.CertificateSummaryList ?? []) {
    const { Serial, ...certificate } = (await acm.describeCertificate({ CertificateArn })).Certificate!;
    const { Tags } = await acm.listTagsForCertificate({ CertificateArn });
    // Only an imported certificate's serial is not made up.
    add("Certificate", { ...certificate, ...(certificate.Type === "IMPORTED" && { Serial }), Tags });
  }
};

export default readBack;
