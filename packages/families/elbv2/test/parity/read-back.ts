import { ElasticLoadBalancingV2 } from "@aws-sdk/client-elastic-load-balancing-v2";
import type { ReadBack } from "@hawser/testkit";

const byKey = ({ Attributes = [] }: { Attributes?: { Key?: string; Value?: string }[] }) =>
  Object.fromEntries(Attributes.map(({ Key, Value }) => [Key, Value]));

const readBack: ReadBack = async ({ config, add }) => {
  const elb = new ElasticLoadBalancingV2(config);
  const tagsOf = async (arn = "") => (await elb.describeTags({ ResourceArns: [arn] })).TagDescriptions![0]!.Tags;

  async function addListener({ ListenerArn, ...listener }) {
    const Attributes = byKey(await elb.describeListenerAttributes({ ListenerArn }));
    const { Certificates } = await elb.describeListenerCertificates({ ListenerArn });
    add("Listener", { ...listener, Attributes, Certificates, Tags: await tagsOf(ListenerArn) });
    for (const rule of (await elb.describeRules({ ListenerArn })).Rules ?? []) {
      if (!rule.IsDefault) add("Rule", { ...rule, Tags: await tagsOf(rule.RuleArn) });
    }
  }

  for (const { LoadBalancerArn, ...balancer } of (await elb.describeLoadBalancers({})).LoadBalancers ?? []) {
    const Attributes = byKey(await elb.describeLoadBalancerAttributes({ LoadBalancerArn }));
    add("LoadBalancer", { ...balancer, Attributes, Tags: await tagsOf(LoadBalancerArn) });
    for (const listener of (await elb.describeListeners({ LoadBalancerArn })).Listeners ?? [])
      await addListener({ ListenerArn: listener.ListenerArn, ...listener });
  }
  for (const { TargetGroupArn, ...group } of (await elb.describeTargetGroups({})).TargetGroups ?? []) {
    const Attributes = byKey(await elb.describeTargetGroupAttributes({ TargetGroupArn }));
    const { TargetHealthDescriptions: Targets } = await elb.describeTargetHealth({ TargetGroupArn });
    add("TargetGroup", { ...group, Attributes, Targets, Tags: await tagsOf(TargetGroupArn) });
  }
  for (const store of (await elb.describeTrustStores({})).TrustStores ?? [])
    add("TrustStore", { ...store, Tags: await tagsOf(store.TrustStoreArn) });
};

export default readBack;
