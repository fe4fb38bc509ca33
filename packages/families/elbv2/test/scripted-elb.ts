/** One object on a virtual clock, against the stand-in's own rules and with no server. */
import type { BoundKind } from "@hawser/binding";
import { AwsError } from "@hawser/stand-in";
import { refusal, type Script, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { mends } from "../stand-in/index.ts";
import { State } from "../stand-in/state.ts";

export const SUBNETS = ["subnet-1", "subnet-2"];
export const HTTP = { port: 80, protocol: "HTTP", vpcId: "vpc-1" };
export const RESPOND = { Type: "fixed-response", FixedResponseConfig: { StatusCode: "404" } };

export const certificate = (n: number) => `arn:aws:acm:us-east-1:111111111111:certificate/${n}`;

export const adopting = (externalName: string) => ({ annotations: { "crossplane.io/external-name": externalName } });

export function scriptedElb(kind: BoundKind) {
  const state = new State();
  const context = {
    state,
    region: "us-east-1",
    arn: (resource: string) => `arn:aws:elasticloadbalancing:us-east-1:111111111111:${resource}`,
    // A target drains for ever, and all else is over at once.
    wait: (timing: string) => ({ isOver: () => timing !== "targetDraining" }),
  };
  const answering = (mend) => (input) => {
    try {
      const answer = mend(JSON.parse(JSON.stringify(input)), context);
      return answer.output ?? answer;
    } catch (error) {
      throw error instanceof AwsError ? refusal(error.code, error.message) : error;
    }
  };
  /** For what somebody else does. */
  const aws: any = Object.fromEntries(Object.entries(mends).map(([name, mend]) => [name, answering(mend)]));
  const s = new Scripted(kind, { ...aws } as Script);

  const balancer = (more = {}): string =>
    aws.CreateLoadBalancer({ Name: "shop", Subnets: SUBNETS, ...more }).LoadBalancers[0].LoadBalancerArn;
  const group = (Name = "web", more = {}): string =>
    aws.CreateTargetGroup({ Name, Port: 80, Protocol: "HTTP", VpcId: "vpc-1", TargetType: "ip", ...more })
      .TargetGroups[0].TargetGroupArn;
  const listener = (more = {}): string =>
    aws.CreateListener({
      ...{ LoadBalancerArn: balancer(), Port: 443, Protocol: "HTTPS", DefaultActions: [RESPOND] },
      ...{ Certificates: [{ CertificateArn: certificate(1) }], ...more },
    }).Listeners[0].ListenerArn;

  /** Runs `around` in place of the next such call. It is given the call itself. */
  const once = (operation: string, around: (send: () => unknown, input: any) => unknown) => {
    s.script[operation] = (input) => {
      s.script[operation] = aws[operation];
      return around(() => aws[operation](input), input);
    };
  };
  const sent = (operation: string) => s.writes.flatMap((write) => write[operation] ?? []);
  return { s, aws, state, balancer, group, listener, once, sent };
}

/** The attributes of a request, by key. */
export const attributesIn = ({ Attributes }) => Object.fromEntries(Attributes.map(({ Key, Value }) => [Key, Value]));
