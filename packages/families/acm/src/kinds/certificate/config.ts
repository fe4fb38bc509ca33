import {
  anyCase,
  byHook,
  createOnly,
  defineKind,
  fromResource,
  identifierFromProvider,
  inherited,
  rejected,
  resend,
  via,
  writeOnly,
} from "@hawser/binding";
import type { CertificateTypes } from "../../../generated/certificate.types.ts";
import family from "../../family.ts";
import { isBeingPrepared, whyDead } from "../../standing.ts";
import * as hooks from "./hooks.ts";
import { otherBody } from "./imported.ts";
import { isDueForRenewal, renewalNotices } from "./renewal.ts";
import { recordsOf, sameNames, validationMethodOf } from "./validation.ts";

const needsBody = rejected("it goes with certificateBody");
const importedOnly = { byPath: { request: needsBody, private: needsBody } };
const privateOnly = rejected("only a private certificate is renewed on request");
const unvalidated = rejected("only a public certificate is validated");
/** An imported certificate has these in its body. */
const named = { byPath: { import: inherited }, update: createOnly };

export default defineKind<CertificateTypes>(family, "Certificate", {
  externalName: identifierFromProvider("CertificateArn"),
  token: "tag",
  createdAt: "CreatedAt",
  timeouts: { create: 5 },
  create: {
    request: { operation: "RequestCertificate" },
    private: { operation: "RequestCertificate", when: "certificateAuthorityArn" },
    import: { operation: "ImportCertificate", when: "certificateBody" },
  },
  read: "DescribeCertificate",
  update: "ImportCertificate",
  updateReplaces: true,
  delete: "DeleteCertificate",
  uses: ["ListCertificates", "RenewCertificate"],
  waitsOn: [{ code: "ResourceInUseException", for: "whatever uses the certificate to let go of it" }],
  fields: {
    arn: { read: "CertificateArn" },
    domainName: {
      ...named,
      same: anyCase,
      lateInit: ({ certificateBody }) => certificateBody === undefined,
      // Upstream copies it into the spec, where it outlasts the body that it came from.
      frozen: ({ resource }) => (resource.Type === "IMPORTED" ? "certificateBody decides it, so remove it" : undefined),
    },
    subjectAlternativeNames: { ...named, sameList: sameNames, zero: "unset", lateInit: false },
    // A read spells it with a hyphen, which a request refuses.
    keyAlgorithm: { ...named, decode: (name: string) => name.replaceAll("-", "_"), lateInit: false },
    options: {
      byPath: { import: rejected("ACM does not issue an imported certificate") },
      update: via("UpdateCertificateOptions", "Options", {
        with: { Options: { Export: fromResource("Options.Export") } },
      }),
      // Since June 2026 ACM logs every public certificate, whatever is asked.
      alteredByAws: true,
      remove: "keep",
      lateInit: false,
    },
    "options.certificateTransparencyLoggingPreference": { default: "ENABLED" },

    validationMethod: {
      byPath: { private: unvalidated, import: unvalidated },
      read: validationMethodOf,
      update: createOnly,
      lateInit: false,
    },
    validationOption: {
      sdk: "DomainValidationOptions",
      byPath: { import: unvalidated },
      read: writeOnly,
      update: createOnly,
      zero: "unset",
    },
    domainValidationOptions: { read: recordsOf },
    validationEmails: {
      read: ({ resource }) =>
        resource.DomainValidationOptions?.flatMap(({ ValidationEmails = [] }) => ValidationEmails),
    },

    certificateAuthorityArn: { update: createOnly },
    earlyRenewalDuration: {
      create: byHook,
      byPath: { request: privateOnly, import: privateOnly },
      // AWS knows nothing of it. It counts as differing while a renewal is due.
      read: ({ spec }) => spec.earlyRenewalDuration,
      same: (_want, _have, { resource }) => !isDueForRenewal(resource),
      update: ({ call, resource: { CertificateArn } }) => call("RenewCertificate", { CertificateArn }),
      remove: "keep",
    },
    pendingRenewal: { read: ({ resource }) => isDueForRenewal(resource) },

    certificateBody: { sdk: "Certificate", as: "textBytes", read: writeOnly, remove: "keep", together: "import" },
    certificateChain: { ...importedOnly, as: "textBytes", read: writeOnly, together: "import" },
    privateKey: { ...importedOnly, as: "textBytes", together: "import" },
    // As a setting, the key would be shown among the differences.
    privateKeyWo: {
      confidential: true,
      steers:
        "The private key in plain text, sent with each import. Raise privateKeyWoVersion to import again. Prefer privateKeySecretRef.",
    },
    privateKeyWoVersion: { ...importedOnly, update: resend, together: "import" },
  },
  hooks: {
    candidates: hooks.newestFirst,
    read: hooks.read,
    state: ({ resource }) => (isBeingPrepared(resource) ? "creating" : "ready"),
    unusable: ({ resource }) => whyDead(resource),
    beforeCreate: hooks.refuseIncomplete,
    create: hooks.create,
    notices: (sides) => [...otherBody(sides), ...renewalNotices(sides)],
    userOf: ({ resource }) => Promise.resolve(resource.InUseBy?.[0]),
    beforeUpdate: hooks.addPlainKey,
    beforeDelete: hooks.awaitUsers,
  },
});
