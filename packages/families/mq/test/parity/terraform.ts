import type { TerraformFacts } from "@hawser/testkit";

export default {
  variants: [
    {
      name: "RabbitMQ",
      example: "mq/Broker",
      with: { engineType: "RabbitMQ", engineVersion: "3.13", hostInstanceType: "mq.m5.large" },
      leaves: ["logs.general", "logs.audit", "securityGroups", "user.password", "maintenanceWindowStartTime.timeOfDay"],
      edits: [{ hostInstanceType: "mq.m5.xlarge" }],
    },
  ],
  neverLateInitialised: { Broker: ["maintenanceWindowStartTime"] },
  generatedIds: /^BrokerId$/,
} satisfies TerraformFacts;
