import { passRole, type Permissions } from "@hawser/binding";

export const permissions: Permissions = {
  dependencies: (limits) => [
    ["Set\\w+Attributes|Subscribe|CreatePlatformApplication", passRole("SnsPassRole", ["sns"], limits)],
  ],
};
