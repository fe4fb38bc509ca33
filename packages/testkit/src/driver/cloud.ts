/** Where Hawser's calls go. */
import { AwsConnector } from "@hawser/aws";
import { serviceOf } from "@hawser/binding";
import type { AwsStandIn, Call } from "@hawser/sandbox";
import { familyNamed } from "../support/families.ts";

/** One family's way into one account. */
export interface Tenancy {
  account: string;
  connector: AwsConnector;
  endpoint: string;
  calls(): Call[];
  close(): void;
}

export interface Cloud {
  /** In an empty account, which closing discards. */
  open(family: string): Tenancy;
}

let lastAccount = 300_000_000_000;

export const newAccount = () => String(++lastAccount);

/** Closing it leaves the account as it is. */
export function tenancyOf(aws: AwsStandIn, family: string, account: string): Tenancy {
  const connector = new AwsConnector(serviceOf(familyNamed(family)));
  const calls = () => aws.calls.filter((call) => call.account === account);
  return { account, connector, endpoint: aws.endpoint, calls, close: () => connector.close() };
}

export const overTheWire = (aws: AwsStandIn): Cloud => ({
  open(family) {
    const tenancy = tenancyOf(aws, family, newAccount());
    const close = () => {
      tenancy.close();
      aws.forget(tenancy.account);
    };
    return { ...tenancy, close };
  },
});
