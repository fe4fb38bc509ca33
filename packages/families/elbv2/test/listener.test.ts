import { expect, test } from "vitest";
import { MINUTE, PAST_A_POLL, READY, refusal } from "../../../../test/simulation/mapper/scripted.ts";
import { LBListener } from "../generated/lb-listener.ts";
import { LBListenerCertificate } from "../generated/lb-listener-certificate.ts";
import { LBTrustStore } from "../generated/lb-trust-store.ts";
import { adopting, certificate, scriptedElb } from "./scripted-elb.ts";

const defaultAction = [{ type: "fixed-response", fixedResponse: { contentType: "text/plain", statusCode: "404" } }];
const said = (s) => Object.values(s.conditions).join();

test("a listener without a protocol is HTTPS if it has a certificate, and waits for that to be issued", async () => {
  const { s, aws, balancer } = scriptedElb(LBListener);
  s.script.CreateListener = () => {
    throw refusal("UnsupportedCertificate");
  };
  const spec = { loadBalancerArn: balancer(), port: 443, certificateArn: certificate(1), defaultAction };
  await s.apply(spec, {}, 30 * MINUTE);
  expect(said(s)).toContain("Waiting for the certificate to be issued");
  expect(s.conditions.Synced).not.toMatch(/^ReconcileError/);
  s.script.CreateListener = aws.CreateListener;
  await s.wait();
  expect([s.conditions, s.status.protocol]).toMatchObject([READY, "HTTPS"]);
});

test("a move to HTTPS is made whole or not at all, and so is the move back", async () => {
  const { s, balancer } = scriptedElb(LBListener);
  await s.given({ loadBalancerArn: balancer(), port: 80, defaultAction });
  await s.edit({ port: 443, protocol: "https", certificateArn: "arn:none" });
  expect(s.status).toMatchObject({ port: 80, protocol: "HTTP" });
  await s.edit({ certificateArn: certificate(1) });
  expect([s.conditions, s.status]).toMatchObject([READY, { port: 443, protocol: "HTTPS" }]);
  s.writes = [];
  await s.edit({ port: 80, protocol: "HTTP", certificateArn: null }, PAST_A_POLL);
  expect([s.conditions, s.operations, s.status.sslPolicy]).toMatchObject([READY, ["ModifyListener"], undefined]);
});

test("a gateway's listener has no port or protocol", async () => {
  const { s, balancer, group } = scriptedElb(LBListener);
  const forward = { type: "forward", targetGroupArn: group("firewalls", { Protocol: "GENEVE", Port: 6081 }) };
  const loadBalancerArn = balancer({ Type: "gateway" });
  await s.apply({ loadBalancerArn, port: 0, tcpIdleTimeoutSeconds: 600, defaultAction: [forward] });
  expect([s.conditions, s.status.tcpIdleTimeoutSeconds]).toMatchObject([READY, 600]);
});

test("a listener's own certificate is not one of its list, and stays when the object that added it goes", async () => {
  const { s, listener } = scriptedElb(LBListenerCertificate);
  await s.apply({ listenerArn: listener(), certificateArn: certificate(1) });
  expect(s.conditions).toMatchObject(READY);
  await s.remove();
  expect([s.peek(s.key), s.operations]).toEqual([undefined, ["AddListenerCertificates"]]);
});

test("a certificate that somebody else added is left to them", async () => {
  const { s, aws, listener } = scriptedElb(LBListenerCertificate);
  const listenerArn = listener();
  aws.AddListenerCertificates({ ListenerArn: listenerArn, Certificates: [{ CertificateArn: certificate(2) }] });
  await s.apply({ listenerArn, certificateArn: certificate(2) });
  expect(s.conditions.Synced).toContain("this object did not create it");
  await s.remove();
  expect([s.peek(s.key), s.writes]).toEqual([undefined, []]);
});

test("upstream's external name adopts a certificate, though its own name has the separator", async () => {
  const { s, aws, listener } = scriptedElb(LBListenerCertificate);
  const [ListenerArn, CertificateArn] = [listener(), "arn:aws:iam::111111111111:server-certificate/shop_2026"];
  aws.AddListenerCertificates({ ListenerArn, Certificates: [{ CertificateArn }] });
  await s.apply({}, adopting(`${ListenerArn}_${CertificateArn}`));
  expect([s.conditions, s.status.certificateArn, s.writes]).toMatchObject([READY, CertificateArn, []]);
});

test("the delete of a trust store waits for its listener, and names it", async () => {
  const { s, aws, listener } = scriptedElb(LBTrustStore);
  await s.given({ caCertificatesBundleS3Bucket: "certificates", caCertificatesBundleS3Key: "ca.pem" });
  const ListenerArn = listener({ MutualAuthentication: { Mode: "verify", TrustStoreArn: s.status.arn } });
  await s.remove();
  expect([said(s), s.writes]).toEqual([expect.stringContaining(`Waiting for ${ListenerArn} to stop using`), []]);
  aws.ModifyListener({ ListenerArn, MutualAuthentication: { Mode: "off" } });
  await s.wait();
  expect([s.peek(s.key), s.operations]).toEqual([undefined, ["DeleteTrustStore"]]);
});
