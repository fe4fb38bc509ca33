import { atMostOne, type Controls, type Where } from "@hawser/stand-in";
import { MqState } from "./state.ts";

export interface Hooks {
  /** The password that works now for a user of the Broker with this name or id. */
  brokerPassword(broker: string, username: string, where?: Where): string | undefined;
}

export default ({ scopes }: Controls): Hooks => ({
  brokerPassword: (broker, username, where) => {
    const passwords = scopes(where).flatMap(({ account, region }) => {
      const brokers = account.state(MqState, region).brokers();
      return (
        brokers.find(({ id, name }) => broker === id || broker === name)?.users.get(username)?.current?.Password ?? []
      );
    });
    return atMostOne(passwords, broker);
  },
});
