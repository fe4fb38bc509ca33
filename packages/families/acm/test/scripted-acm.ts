import type { BoundKind } from "@hawser/binding";
import { refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";

export const arnOf = (n: number) => `arn:aws:acm:us-east-1:111111111111:certificate/${n}`;

export const recordFor = (DomainName: string, ValidationStatus = "PENDING_VALIDATION") => ({
  ...{ DomainName, ValidationStatus, ValidationMethod: "DNS" },
  ResourceRecord: { Name: `_x.${DomainName.replace("*.", "")}.`, Type: "CNAME", Value: "_y.acm-validations.aws." },
});

/** Nothing is issued unless the test does it. Each requested certificate starts with `requested`. */
export function scriptedAcm(kind: BoundKind, requested: object = {}) {
  const certificates = new Map<string, any>();
  let count = 0;
  const add = (members: object) => {
    const CertificateArn = arnOf(++count);
    return certificates.set(CertificateArn, { CertificateArn, Tags: [], ...members }).get(CertificateArn);
  };
  const named = ({ CertificateArn }) => {
    if (!certificates.has(CertificateArn)) throw refusal("ResourceNotFoundException");
    return certificates.get(CertificateArn);
  };
  const s = new Scripted(kind, {
    RequestCertificate({ DomainName: given, SubjectAlternativeNames: others = [], Tags }) {
      const names = [given.toLowerCase(), ...others];
      const { CertificateArn } = add({
        ...{ Type: "AMAZON_ISSUED", Status: "PENDING_VALIDATION", KeyAlgorithm: "RSA-2048", Tags },
        ...{ DomainName: names[0], SubjectAlternativeNames: names },
        DomainValidationOptions: names.map((name) => recordFor(name)),
        ...requested,
      });
      return { CertificateArn };
    },
    ImportCertificate(input) {
      const certificate = input.CertificateArn ? named(input) : add({ Type: "IMPORTED", Tags: input.Tags });
      certificate.Status = "ISSUED";
      return { CertificateArn: certificate.CertificateArn };
    },
    DescribeCertificate: (input) => ({ Certificate: named(input) }),
    ListCertificates: () => ({ CertificateSummaryList: [...certificates.values()] }),
    ListTagsForCertificate: (input) => ({ Tags: named(input).Tags }),
    RemoveTagsFromCertificate(input) {
      named(input).Tags = named(input).Tags.filter(({ Key }) => Key !== input.Tags[0].Key);
    },
    DeleteCertificate: ({ CertificateArn }) => void certificates.delete(CertificateArn),
  });
  return { s, certificates, add, first: () => certificates.get(arnOf(1)) };
}
