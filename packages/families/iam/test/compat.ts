import type { CompatFacts } from "@hawser/testkit";

const user = {
  apiVersion: "iam.aws.upbound.io/v1beta1",
  kind: "User",
  metadata: { name: "sample-user" },
  spec: { forProvider: {} },
};
const privateKey = {
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "example-secret" },
  stringData: { pem: "example-only-private-key" },
};

export default {
  departures: [
    {
      id: /^servercertificates\.iam\S+ \S+ spec( rule|\.initProvider required)$/,
      reason: "The private key may be named in either section. Upstream demands it in forProvider.",
    },
  ],
  exceptions: [
    {
      id: /userloginprofile UserLoginProfile\/example$/,
      problem: /pgpKey names a Keybase user/,
      reason: "The provider fetches no keys from other sites.",
    },
  ],
  prerequisites: ({ settingsOf }) => [
    ...(["UserLoginProfile", "UserSSHKey"].some(settingsOf) ? [user] : []),
    ...(settingsOf("ServerCertificate") ? [privateKey] : []),
  ],
} satisfies CompatFacts;
