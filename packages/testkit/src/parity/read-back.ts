/** All that an account holds in some regions, as each family's `test/parity/read-back.ts` reads it. */
import type { AwsStandIn } from "@hawser/sandbox";
import { familyNamed, testFileOf, testModuleOf } from "../support/families.ts";
import { SECRET_ACCESS_KEY } from "../support/tenant.ts";
import type { ReadBack } from "./facts.ts";

/** Such as `{ type: "rds/DBInstance", value: { DBInstanceIdentifier: … } }`. */
export interface Found {
  type: string;
  value: any;
}

const FILE = "parity/read-back.ts";

export async function readBack(aws: AwsStandIn, families: string[], account: string, regions: string[]) {
  const found: Found[] = [];
  const credentials = { accessKeyId: `AKID${account}`, secretAccessKey: SECRET_ACCESS_KEY };
  for (const family of families) {
    const read: unknown = await testModuleOf(family, FILE);
    if (typeof read !== "function") throw new Error(`${testFileOf(family, FILE)} must export a ReadBack by default`);
    const add = (type: string, { $metadata, ...value }: any) => void found.push({ type: `${family}/${type}`, value });
    for (const region of familyNamed(family).profile?.regionless ? ["us-east-1"] : regions) {
      const config = { region, credentials, endpoint: aws.endpoint, defaultsMode: "standard" };
      await (read as ReadBack)({ config, aws, where: { account, region }, add });
    }
  }
  return found;
}
