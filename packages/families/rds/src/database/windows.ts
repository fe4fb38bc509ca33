/** Backup and maintenance windows, which AWS spells in lower case and with two digits to the hour. */
import { exact } from "@hawser/binding";
import { asText, type Fields } from "@hawser/runtime";

export const speltWindow = (window: string | undefined): string | undefined =>
  window?.toLowerCase().replace(/(?<!\d)(\d:\d\d)(?=-|$)/g, "0$1");

export const sameWindow = exact(
  (want: unknown, have: unknown): boolean => speltWindow(asText(want)) === speltWindow(asText(have)),
);

/** AWS documents only its own spelling, so that is the one to send. */
export function respellWindows(request: Fields): void {
  for (const member of ["PreferredBackupWindow", "PreferredMaintenanceWindow"]) {
    if (request[member] !== undefined) request[member] = speltWindow(asText(request[member]));
  }
}
