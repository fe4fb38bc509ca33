import { createPrivateKey, X509Certificate } from "node:crypto";
import * as sdk from "@aws-sdk/client-acm";
import { AwsError, motoService } from "@hawser/stand-in";
import { described, State } from "./described.ts";

const USUAL_OPTIONS = { CertificateTransparencyLoggingPreference: "ENABLED", Export: "DISABLED" } as const;

const invalid = (message: string): AwsError => new AwsError("ValidationException", message);

function isPair({ Certificate = new Uint8Array(), PrivateKey = Certificate }: sdk.ImportCertificateRequest): boolean {
  try {
    return new X509Certificate(Certificate).checkPrivateKey(createPrivateKey(Buffer.from(PrivateKey)));
  } catch {
    return false;
  }
}

export default motoService({
  name: "acm",
  sdk,
  Client: sdk.ACM,
  notFound: "ResourceNotFoundException",
  tokens: { RequestCertificate: "IdempotencyToken" },
  State,
  inventory: {
    Certificate: {
      list: async ({ all }) =>
        (await all("ListCertificates", "CertificateSummaryList")).map(({ CertificateArn: id }) => ({ id })),
      describe: async ({ moto }, { id }) => ({
        tags: (await moto.listTagsForCertificate({ CertificateArn: id })).Tags,
      }),
    },
  },
  mends: {
    // moto crashes on the token of a certificate that has been deleted, and on options without Export.
    async RequestCertificate({ IdempotencyToken, ...request }, { moto, state, wait }) {
      const options = { ...USUAL_OPTIONS, ...request.Options };
      const { CertificateArn } = await moto.requestCertificate({ ...request, Options: options });
      state.requested.set(CertificateArn, {
        request,
        options,
        prepared: wait("certificatePreparation"),
        validated: wait("certificateValidation"),
      });
      return { CertificateArn };
    },
    // AWS spells the key type with a hyphen here, against its own model.
    async DescribeCertificate({ CertificateArn }, context) {
      const certificate = await described(context, CertificateArn);
      const KeyAlgorithm = certificate.KeyAlgorithm?.replace("_", "-") as sdk.KeyAlgorithm;
      return { Certificate: { ...certificate, KeyAlgorithm } };
    },
    // moto lists every type of key unless it is told otherwise.
    async ListCertificates({ Includes: { keyTypes = ["RSA_1024", "RSA_2048"] } = {} }, { all, state }) {
      const listed = (await all("ListCertificates", "CertificateSummaryList")).map((each) => ({
        ...each,
        KeyAlgorithm: state.requested.get(each.CertificateArn)?.request.KeyAlgorithm ?? each.KeyAlgorithm ?? "RSA_2048",
      }));
      return { CertificateSummaryList: listed.filter(({ KeyAlgorithm }) => keyTypes.includes(KeyAlgorithm)) };
    },
    // moto takes any key with any certificate, imports over a requested one, and drops the tags when it imports again.
    async ImportCertificate(input, { moto, state }) {
      const { CertificateArn } = input;
      if (!isPair(input)) throw invalid("The private key is not that of the certificate.");
      if (CertificateArn === undefined) return moto.importCertificate(input);
      if (input.Tags) throw invalid("Tags go only with the first import.");
      if (state.requested.has(CertificateArn)) throw invalid("The certificate was not imported.");
      return moto.importCertificate({ ...input, Tags: (await moto.listTagsForCertificate({ CertificateArn })).Tags });
    },
    // moto lacks it.
    async UpdateCertificateOptions({ CertificateArn, Options }, context) {
      await described(context, CertificateArn);
      const { options } = context.state.requested.get(CertificateArn) ?? {};
      if (!options) throw new AwsError("InvalidStateException", "An imported certificate has no options.");
      if ((Options?.Export ?? options.Export) !== options.Export) throw invalid("Export cannot be changed.");
      Object.assign(options, Options);
      return {};
    },
  },
});
