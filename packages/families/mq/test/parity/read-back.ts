import { Mq } from "@aws-sdk/client-mq";
import type { ReadBack } from "@hawser/testkit";

const readBack: ReadBack = async ({ config, aws, where, add }) => {
  const mq = new Mq(config);
  for (const { BrokerId } of (await mq.listBrokers({})).BrokerSummaries ?? []) {
    const broker = await mq.describeBroker({ BrokerId });
    add("Broker", broker);
    for (const { Username } of broker.Users ?? []) {
      const Password = aws.brokerPassword(BrokerId!, Username!, where);
      add("User", { ...(await mq.describeUser({ BrokerId, Username })), Password });
    }
  }
  for (const { Id: ConfigurationId } of (await mq.listConfigurations({})).Configurations ?? []) {
    const configuration = await mq.describeConfiguration({ ConfigurationId });
    const ConfigurationRevision = String(configuration.LatestRevision!.Revision);
    const { Data = "" } = await mq.describeConfigurationRevision({ ConfigurationId, ConfigurationRevision });
    add("Configuration", { ...configuration, Data: Buffer.from(Data, "base64").toString() });
  }
};

export default readBack;
