import { X509Certificate } from "node:crypto";
import type { Sides } from "@hawser/binding";
import type { CertificateTypes as Types } from "../../../generated/certificate.types.ts";

const digitsOf = (serial: string): string => serial.toLowerCase().replaceAll(":", "").replace(/^0+/, "");

function serialIn(body: string): string | undefined {
  try {
    return digitsOf(new X509Certificate(body).serialNumber);
  } catch {
    // ACM says what is wrong with it.
    return undefined;
  }
}

/** Only told: whoever imported another has probably renewed it, and ours may have expired. */
export function otherBody({ spec: { certificateBody }, resource: { Serial } }: Sides<Types>): string[] {
  const serial = certificateBody === undefined ? undefined : serialIn(certificateBody);
  if (serial === undefined || Serial === undefined || serial === digitsOf(Serial)) return [];
  return [`ACM holds the certificate with serial ${Serial}, which is not the one in certificateBody`];
}
