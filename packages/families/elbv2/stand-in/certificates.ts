/** ACM and IAM are not asked, so any ARN of a certificate is that of an issued one. */
import type { Certificate } from "@aws-sdk/client-elastic-load-balancing-v2";
import { AwsError } from "@hawser/stand-in";
import { type ElbMends, invalid, pageOf } from "./state.ts";

export function checkCertificates(certificates: Certificate[]): void {
  for (const { CertificateArn = "", IsDefault } of certificates) {
    if (IsDefault !== undefined) throw invalid("IsDefault cannot be given.");
    if (!/^arn:.+:(server-)?certificate\/./.test(CertificateArn))
      throw new AwsError("CertificateNotFoundException", `'${CertificateArn}' was not found.`);
  }
}

export const certificateMends: ElbMends = {
  AddListenerCertificates({ ListenerArn, Certificates = [] }, { state }) {
    const { shown, certificates } = state.listeners.need(ListenerArn);
    if (!shown.Certificates) throw invalid("Only an HTTPS or TLS listener has certificates.");
    checkCertificates(Certificates);
    for (const { CertificateArn = "" } of Certificates) certificates.add(CertificateArn);
    return { Certificates: Certificates.map((each) => ({ ...each, IsDefault: false })) };
  },
  RemoveListenerCertificates({ ListenerArn, Certificates = [] }, { state }) {
    const { shown, certificates } = state.listeners.need(ListenerArn);
    if (Certificates.some(({ CertificateArn }) => CertificateArn === shown.Certificates?.[0]?.CertificateArn))
      throw new AwsError("OperationNotPermittedException", "Default certificate cannot be removed");
    for (const { CertificateArn = "" } of Certificates) certificates.delete(CertificateArn);
    return {};
  },
  DescribeListenerCertificates({ ListenerArn, ...paging }, { state }) {
    const { shown, certificates } = state.listeners.need(ListenerArn);
    const all = [
      ...(shown.Certificates ?? []).map((each) => ({ ...each, IsDefault: true })),
      ...[...certificates].map((CertificateArn) => ({ CertificateArn, IsDefault: false })),
    ];
    const { items, next } = pageOf(all, (each) => (each.IsDefault ? "" : each.CertificateArn), paging);
    return { Certificates: items, NextMarker: next };
  },
};
