import { ANNOTATIONS } from "@hawser/runtime";
import { expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY } from "../../../../test/simulation/mapper/scripted.ts";
import { CertificateValidation } from "../generated/certificate-validation.ts";
import { arnOf, recordFor, scriptedAcm } from "./scripted-acm.ts";

const certificateArn = arnOf(1);
const names = [recordFor("example.com"), recordFor("*.example.com"), recordFor("example.org", "SUCCESS")];

function awaiting(DomainValidationOptions: object[], Status = "PENDING_VALIDATION") {
  const { s, add } = scriptedAcm(CertificateValidation);
  return { s, certificate: add({ Type: "AMAZON_ISSUED", Status, DomainValidationOptions }) };
}

test("it names each record that is still needed, outlasts its timeout, and never writes", async () => {
  const { s, certificate } = awaiting(names);
  await s.apply({ certificateArn });
  const Ready = "Unavailable: Waiting for the DNS record _x.example.com. CNAME _y.acm-validations.aws.";
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready });
  await s.wait(75 * MINUTE);
  expect(s.conditions).toMatchObject({ Synced: expect.stringMatching(/^CreateTimedOut/), Ready });
  certificate.Status = "ISSUED";
  await s.wait(PAST_A_POLL);
  expect(s.conditions).toMatchObject(READY);
  await s.remove();
  expect([s.peek(s.key), s.writes]).toEqual([undefined, []]);
});

test("it names who must approve by email, and then why the certificate failed", async () => {
  const { s, certificate } = awaiting([{ DomainName: "example.com", ValidationEmails: ["admin@example.com"] }]);
  await s.apply({ certificateArn });
  expect(s.conditions.Ready).toContain("approval of example.com by one of admin@example.com");
  Object.assign(certificate, { Status: "FAILED", FailureReason: "CAA_ERROR" });
  await s.wait();
  expect(s.conditions.Ready).toMatch(/^Unavailable: .*CAA_ERROR/);
});

test("a record that validationRecordFqdns lacks is named, whatever the others' case and final dot", async () => {
  const { s } = awaiting(names);
  await s.apply({ certificateArn, validationRecordFqdns: ["_X.example.com."] });
  expect(s.conditions.Warning).toContain("lacks _x.example.org, which");
});

test("upstream's external name, which is a time, is kept", async () => {
  const { s } = awaiting(names, "ISSUED");
  const annotations = { [ANNOTATIONS.externalName]: "0001-01-01 00:00:00 +0000 UTC" };
  await s.apply({ certificateArn }, { annotations });
  expect([s.conditions, s.peek(s.key)!.metadata.annotations]).toMatchObject([READY, annotations]);
});
