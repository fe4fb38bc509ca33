import type { DescribeBrokerResponse, SharedResource } from "@aws-sdk/client-mq";
import { AwsError } from "@hawser/aws";
import { type Completion, type Discovery, discoveryRule as rule, type Imported, type Omission } from "@hawser/binding";
import { asFields, asList } from "@hawser/runtime";
import type * as Types from "../../generated/index.ts";
import { isRabbit } from "../kinds/broker/hooks.ts";
import { askableVersion } from "../kinds/broker/versions.ts";

type Broker = Types.BrokerTypes;

/** AWS reports these of every RabbitMQ broker, and refuses to be sent the values that it chose itself. */
function chosenForRabbit({ EncryptionOptions, PubliclyAccessible }: Broker["resource"]): Broker["path"][] {
  return [
    "dataReplicationMode",
    ...(PubliclyAccessible ? (["securityGroups"] as const) : []),
    ...(EncryptionOptions?.UseAwsOwnedKey === false ? [] : (["encryptionOptions"] as const)),
  ];
}

function untold({ EngineType, LdapServerMetadata, DataReplicationMetadata }: Broker["resource"]): Omission[] {
  const omissions: Omission[] = [];
  if (isRabbit(EngineType)) omissions.push({ what: "user", why: "AWS does not report a RabbitMQ broker's users" });
  if (LdapServerMetadata) {
    omissions.push({
      what: "ldapServerMetadata.serviceAccountPasswordSecretRef",
      why: "AWS does not report passwords",
    });
  }
  if (DataReplicationMetadata?.DataReplicationRole === "REPLICA") {
    const { BrokerId = "", Region = "" } = DataReplicationMetadata.DataReplicationCounterpart ?? {};
    const why = `AWS reports only the primary's id, ${BrokerId} in ${Region}`;
    omissions.push({ what: "dataReplicationPrimaryBrokerArn", why });
  }
  return omissions;
}

/** The listing has the shares themselves, and what is in them. */
function sharesOf({ Type, Status, ResourceArn = "", ResourceShareArns = [] }: SharedResource): string[] {
  if (Status === "PENDING_DELETE" || Status === "DELETION_IN_PROGRESS") return [];
  return Type === "RESOURCE_SHARE" ? [ResourceArn] : ResourceShareArns;
}

async function completeBroker({ resource, have, items }: Imported<Broker>): Promise<Completion<Broker>> {
  const omissions = untold(resource);
  const settings = { engineVersion: askableVersion(have) ?? "" };
  if (!isRabbit(resource.EngineType)) return { settings, omissions };
  try {
    const { BrokerId } = resource;
    const shared = await items<SharedResource>("DescribeSharedResources", "SharedResources", { BrokerId });
    const resourceShareArns = [...new Set(shared.flatMap(sharesOf))].sort();
    return { settings: { ...settings, resourceShareArns }, omissions };
  } catch (error) {
    // Few brokers have shares, so one that cannot be asked is still worth importing.
    if (!(error instanceof AwsError)) throw error;
    return {
      settings,
      omissions: [...omissions, { what: "resourceShareArns", why: `if it has any: ${error.message}` }],
    };
  }
}

export const discovery: Discovery = {
  page: "NextToken",
  kinds: {
    Broker: rule<Broker>({
      // Users get objects of their own.
      leaveOut: (broker) => ["user", ...(isRabbit(broker.EngineType) ? chosenForRabbit(broker) : [])],
      complete: completeBroker,
    }),
    Configuration: rule<Types.ConfigurationTypes>({
      readEach: true,
      // AWS makes one for a broker that is given none. It is the user's once it is edited or tagged.
      only: ({ Name = "", LatestRevision, Tags = {} }) =>
        !(Name.endsWith("-configuration") && LatestRevision?.Revision === 1 && Object.keys(Tags).length === 0),
    }),
    User: rule<Types.UserTypes>({
      find({ parent }) {
        const { EngineType, Users = [] } = parent as DescribeBrokerResponse;
        return isRabbit(EngineType) ? [] : Users.map(({ Username }) => ({ id: Username }));
      },
      leaveOut: () => ["pending"],
      declaredBy: ({ forProvider, initProvider }, { Username }) =>
        [...asList(forProvider.user), ...asList(initProvider?.user)].some(
          (user) => asFields(user).username === Username,
        ),
    }),
  },
};
