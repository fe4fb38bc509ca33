// Prints the figures in docs/contributing/aws-stand-in.md.
import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { ECS } from "@aws-sdk/client-ecs";
import { Mq } from "@aws-sdk/client-mq";
import { RDS } from "@aws-sdk/client-rds";
import { ensureServers, instantTiming, startAws } from "@hawser/sandbox";

const rounds = 200;
const aws = await startAws({ motoServer: (await ensureServers()).motoServer, timing: instantTiming });

let account = 100_000_000_000;
const config = {
  region: "us-east-1",
  endpoint: aws.endpoint,
  // Credentials that have always just expired are asked for anew with each request.
  credentials: () => Promise.resolve({ accessKeyId: String(account), secretAccessKey: "test", expiration: new Date() }),
};
const [gateway, ecs, mq, rds] = [new ApiGatewayV2(config), new ECS(config), new Mq(config), new RDS(config)];

const creates: Record<string, (name: string) => Promise<unknown>> = {
  CreateApi: (Name) => gateway.createApi({ Name, ProtocolType: "HTTP" }),
  CreateCluster: (clusterName) => ecs.createCluster({ clusterName }),
  CreateBroker: (BrokerName) =>
    mq.createBroker({
      BrokerName,
      EngineType: "RABBITMQ",
      DeploymentMode: "SINGLE_INSTANCE",
      HostInstanceType: "mq.m5.large",
      PubliclyAccessible: false,
      Users: [{ Username: "admin", Password: "example-password" }],
    }),
  CreateDBInstance: (DBInstanceIdentifier) =>
    rds.createDBInstance({
      DBInstanceIdentifier,
      DBInstanceClass: "db.t3.micro",
      Engine: "postgres",
      AllocatedStorage: 20,
      MasterUsername: "root",
      ManageMasterUserPassword: true,
    }),
};

async function report(label: string, request: (name: string) => Promise<unknown>) {
  const start = performance.now();
  for (let round = 0; round < rounds; round++) await request(`r${round}`);
  console.log(`${label}: ${((performance.now() - start) / rounds).toFixed(1)} ms`);
}

for (const [operation, create] of Object.entries(creates)) {
  // moto loads a service on first use.
  await create("warm-up");
  await report(`${operation}, each in a new account`, (name) => {
    account++;
    return create(name);
  });
  account++;
  await report(`${operation}, all in one account`, create);
}
await report("DescribeDBInstances, one", (name) => rds.describeDBInstances({ DBInstanceIdentifier: name }));
await report("DescribeDBInstances, a page of 100", () => rds.describeDBInstances({}));
console.log(`${new Set(aws.calls.map((call) => call.account)).size} accounts`);
await aws.stop();
