import { type CertificateSummary, KeyAlgorithm, type Tag } from "@aws-sdk/client-acm";
import { type Context, type ResourceContext, TOKEN_TAG } from "@hawser/binding";
import { type Fields, InProgress, Refusal } from "@hawser/runtime";
import type { CertificateTypes as Types } from "../../../generated/certificate.types.ts";
import { type Certificate, renewalTimeOf, withRenewal } from "./renewal.ts";

type Parameters = Types["parameters"] & { privateKey?: string };

const MAX_NAMED = 5;

/** Unless it is asked for each type of key, a listing has only some of RSA's. */
export const EVERY_CERTIFICATE = { Includes: { keyTypes: Object.values(KeyAlgorithm) }, MaxItems: 1000 };

export async function newestFirst({ list }: Context<Types>): Promise<string[]> {
  const timeOf = ({ CreatedAt, ImportedAt }: CertificateSummary): number =>
    (CreatedAt ?? ImportedAt)?.getTime() ?? Date.now();
  const certificates = await list("ListCertificates", "CertificateSummaryList", EVERY_CERTIFICATE);
  return certificates.toSorted((a, b) => timeOf(b) - timeOf(a)).flatMap(({ CertificateArn }) => CertificateArn ?? []);
}

export async function read(
  { externalName, forProvider }: Context<Types>,
  arn: string,
  standard: () => Promise<Certificate | undefined>,
): Promise<Certificate | undefined> {
  const certificate = await standard();
  // After 72 hours a request can never be validated, so it is made again. The old one then shows, and is deleted.
  if (!certificate || (certificate.Status === "VALIDATION_TIMED_OUT" && arn === externalName)) return undefined;
  const CreatedAt = certificate.CreatedAt ?? certificate.ImportedAt;
  return withRenewal({ ...certificate, CreatedAt }, forProvider.earlyRenewalDuration);
}

export function refuseIncomplete(parameters: Parameters, { path }: { path: string }): Parameters {
  const { domainName, validationMethod, privateKey, privateKeyWo, earlyRenewalDuration } = parameters;
  if (path === "import") {
    if ((privateKey === undefined) !== (privateKeyWo === undefined)) return parameters;
    throw new Refusal("certificateBody needs exactly one of privateKeySecretRef and privateKeyWo");
  }
  if (privateKeyWo !== undefined) throw new Refusal("privateKeyWo goes with certificateBody");
  if (domainName === undefined)
    throw new Refusal("set domainName to request a certificate, or certificateBody to import one");
  // ACM would choose email, and write to the domain's owners.
  if (path === "request" && validationMethod === undefined)
    throw new Refusal("set validationMethod for a public certificate, or certificateAuthorityArn for a private one");
  if (earlyRenewalDuration !== undefined && !renewalTimeOf(new Date(0), earlyRenewalDuration))
    throw new Refusal("earlyRenewalDuration must be a duration such as P30D or 720h");
  return parameters;
}

export function addPlainKey({ request, spec: { privateKeyWo } }: Context<Types> & { request: Fields }): void {
  if (privateKeyWo !== undefined) request.PrivateKey ??= Buffer.from(privateKeyWo);
}

/** A request takes our token as its idempotency token too. An import has no such member. */
export function create(
  context: Context<Types> & { request: Fields },
  standard: () => Promise<Fields>,
): Promise<Fields> {
  const { request } = context;
  if ("Certificate" in request) addPlainKey(context);
  else request.IdempotencyToken = (request.Tags as Tag[]).find(({ Key }) => Key === TOKEN_TAG)?.Value;
  return standard();
}

export function awaitUsers({ resource: { InUseBy: users = [] } }: ResourceContext<Types>): Fields {
  if (users.length === 0) return {};
  const more = users.length > MAX_NAMED ? ` and ${users.length - MAX_NAMED} more` : "";
  throw new InProgress(`${users.toSorted().slice(0, MAX_NAMED).join(", ")}${more} to stop using the certificate`);
}
