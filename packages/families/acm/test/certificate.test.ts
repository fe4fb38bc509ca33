import { ANNOTATIONS } from "@hawser/runtime";
import { exampleOf } from "@hawser/testkit";
import { describe, expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, refusal, timeout } from "../../../../test/simulation/mapper/scripted.ts";
import { Certificate } from "../generated/certificate.ts";
import { renewalTimeOf } from "../src/kinds/certificate/renewal.ts";
import { arnOf, recordFor, scriptedAcm } from "./scripted-acm.ts";

const DAY = 24 * 60 * MINUTE;
const spec = { domainName: "shop.example.com", subjectAlternativeNames: ["a.example.com"], validationMethod: "DNS" };
const importing = { annotations: { [ANNOTATIONS.externalName]: arnOf(1) } };

test("it is Ready once it has every record, and until then shows none", async () => {
  const { s, first } = scriptedAcm(Certificate, { DomainValidationOptions: [] });
  await s.apply(spec, {}, MINUTE);
  expect(s.conditions.Ready).toMatch(/^Creating/);
  first().DomainValidationOptions = [recordFor("shop.example.com"), { DomainName: "a.example.com" }];
  await s.wait(MINUTE);
  expect([s.conditions.Ready, s.status.domainValidationOptions]).toEqual([
    expect.stringMatching(/^Creating/),
    undefined,
  ]);
  first().DomainValidationOptions[1] = recordFor("a.example.com");
  await s.wait(MINUTE);
  expect(s.conditions).toMatchObject(READY);
  expect(s.status).toMatchObject({
    status: "PENDING_VALIDATION",
    domainValidationOptions: [{ resourceRecordName: "_x.a.example.com." }, { domainName: "shop.example.com" }],
  });
});

test("a request that is sent again has the same idempotency token", async () => {
  const { s } = scriptedAcm(Certificate);
  const request = s.script.RequestCertificate!;
  s.script.RequestCertificate = () => {
    s.script.RequestCertificate = request;
    throw timeout();
  };
  await s.apply(spec);
  const tokens = s.writes.flatMap(({ RequestCertificate: input }) => input?.IdempotencyToken ?? []);
  expect(tokens).toEqual([expect.stringMatching(/^\w{32}$/), tokens[0]]);
});

test("AWS's spellings are no drift, and another name is refused", async () => {
  const { s } = scriptedAcm(Certificate);
  await s.given({ ...spec, domainName: "Shop.example.com", keyAlgorithm: "RSA_2048" });
  await s.wait(PAST_A_POLL);
  expect(s.conditions).toMatchObject(READY);
  await s.edit({ subjectAlternativeNames: ["b.example.com"] });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("cannot be changed"), []]);
});

test.each([
  [{ domainName: "shop.example.com" }, "set validationMethod"],
  [{ validationMethod: "DNS" }, "set domainName"],
  [{ certificateBody: "body" }, "exactly one of"],
  [{ ...spec, earlyRenewalDuration: "P30D" }, "only a private certificate"],
  [{ domainName: "a.example.com", certificateAuthorityArn: "arn:ca", earlyRenewalDuration: "soon" }, "a duration"],
])("%j is refused before any call", async (forProvider, why) => {
  const { s } = scriptedAcm(Certificate);
  await s.apply(forProvider);
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining(why), []]);
});

test("a request that timed out is made again, and the old one is deleted", async () => {
  const { s, first, certificates } = scriptedAcm(Certificate);
  await s.given(spec);
  first().Status = "VALIDATION_TIMED_OUT";
  await s.wait(2 * PAST_A_POLL);
  expect([s.conditions, s.status.arn, [...certificates.keys()]]).toMatchObject([READY, arnOf(2), [arnOf(2)]]);
});

test("one that has failed says why, and is not replaced", async () => {
  const { s, first } = scriptedAcm(Certificate);
  await s.given(spec);
  Object.assign(first(), { Status: "FAILED", FailureReason: "CAA_ERROR" });
  await s.wait(2 * PAST_A_POLL);
  expect([s.conditions.Ready, s.writes]).toEqual([expect.stringContaining("FAILED (CAA_ERROR)"), []]);
});

test("a delete waits for what uses the certificate, and names it", async () => {
  const { s, first, certificates } = scriptedAcm(Certificate, { InUseBy: ["arn:balancer"] });
  await s.given(spec);
  await s.remove();
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("arn:balancer") });

  const remove = s.script.DeleteCertificate!;
  s.script.DeleteCertificate = () => {
    throw refusal("ResourceInUseException");
  };
  first().InUseBy = [];
  await s.wait();
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("let go of it") });
  s.script.DeleteCertificate = remove;
  await s.wait();
  expect([s.peek(s.key), certificates.size]).toEqual([undefined, 0]);
});

describe("an imported certificate", () => {
  const KEY = "-----BEGIN PRIVATE KEY-----\nnotARealKey\n-----END PRIVATE KEY-----\n";
  const privateKeySecretRef = { name: "tls", namespace: "default", key: "key" };
  const textOf = (bytes) => Buffer.from(bytes).toString();

  test.each([{ privateKeySecretRef }, { privateKeyWo: KEY }])(
    "is imported again whole once it has expired, and shows its key nowhere: %#",
    async (key) => {
      const { s, first } = scriptedAcm(Certificate);
      s.putSecret({ name: "tls" }, { key: KEY });
      await s.given({ ...key, certificateBody: "old", certificateChain: "chain" });
      first().Status = "EXPIRED";
      await s.wait(PAST_A_POLL);
      expect(s.conditions.Ready).toContain("EXPIRED");
      await s.edit({ certificateBody: "new" });
      expect([s.conditions, s.operations]).toMatchObject([READY, ["ImportCertificate"]]);
      const { CertificateArn, Certificate: body, CertificateChain, PrivateKey, Tags } = s.writes[0].ImportCertificate;
      expect([CertificateArn, Tags]).toEqual([arnOf(1), undefined]);
      expect([body, CertificateChain, PrivateKey].map(textOf)).toEqual(["new", "chain", KEY]);
      const { status, metadata } = s.peek(s.key)!;
      expect(JSON.stringify([status, metadata.annotations, s.store.events])).not.toContain("notARealKey");
    },
  );

  test("that somebody else has renewed is reported and left, as is the domain that upstream copied", async () => {
    const { s, add } = scriptedAcm(Certificate);
    const { certificateBody } = exampleOf("acm/Certificate/imported").subject.spec.forProvider;
    const live = add({ Type: "IMPORTED", Status: "ISSUED", DomainName: "shop.example.com", Serial: "10:01" });
    s.putSecret({ name: "tls" }, { key: KEY });
    await s.apply({ privateKeySecretRef, certificateBody, domainName: "shop.example.com" }, importing);
    expect(s.conditions.Warning).toBeUndefined();
    Object.assign(live, { Serial: "10:02", DomainName: "new.example.com" });
    await s.wait(PAST_A_POLL);
    expect([s.conditions, s.writes]).toMatchObject([
      { ...READY, Warning: expect.stringMatching(/domainName.*10:02/) },
      [],
    ]);
  });
});

describe("earlyRenewalDuration", () => {
  async function endingIn(days: number, earlyRenewalDuration: string) {
    const { s, add } = scriptedAcm(Certificate);
    const lasting = (left: number) => ({
      NotBefore: new Date(Date.now() + (left - 395) * DAY),
      NotAfter: new Date(Date.now() + left * DAY),
    });
    const live = add({ Type: "PRIVATE", Status: "ISSUED", RenewalEligibility: "ELIGIBLE", ...lasting(days) });
    s.script.RenewCertificate = () => void (live.RenewalSummary = { RenewalStatus: "PENDING_AUTO_RENEWAL" });
    await s.apply({ earlyRenewalDuration }, importing);
    return { s, renewed: () => Object.assign(live, lasting(395), { RenewalSummary: { RenewalStatus: "SUCCESS" } }) };
  }

  test("renews once, when its time comes", async () => {
    const { s, renewed } = await endingIn(90.01, "P90D");
    expect([s.writes, s.status.pendingRenewal]).toEqual([[], false]);
    await s.wait(4 * PAST_A_POLL);
    renewed();
    await s.wait(2 * PAST_A_POLL);
    expect([s.conditions, s.writes]).toMatchObject([READY, [{ RenewCertificate: { CertificateArn: arnOf(1) } }]]);
  });

  test("renews nothing if it is longer than the certificate lasts", async () => {
    const { s } = await endingIn(300, "P2Y");
    expect([s.conditions.Warning, s.writes]).toEqual([expect.stringContaining("no effect"), []]);
  });

  test.each([
    ["P1Y2M3D", "2029-04-12"],
    ["48h", "2030-06-13"],
    ["P", undefined],
    ["30d", undefined],
  ])("%s before 15 June 2030 is %s", (duration, day) => {
    expect(renewalTimeOf(new Date("2030-06-15"), duration)?.toISOString().slice(0, 10)).toBe(day);
  });
});
