import type { DescribeUserResponse } from "@aws-sdk/client-mq";

/** A user's access with the changes that wait for a reboot counted as made, so that each is requested once. */
export const acceptedAccess = (user: DescribeUserResponse): { consoleAccess: boolean; groups: string[] } => ({
  consoleAccess: user.Pending?.ConsoleAccess ?? user.ConsoleAccess ?? false,
  groups: user.Pending?.Groups ?? user.Groups ?? [],
});
