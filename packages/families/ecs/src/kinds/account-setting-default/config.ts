import { defineKind, settingOf } from "@hawser/binding";
import type { AccountSettingDefaultTypes } from "../../../generated/account-setting-default.types.ts";
import family from "../../family.ts";
import { switchOff } from "./hooks.ts";

export default defineKind<AccountSettingDefaultTypes>(family, "AccountSettingDefault", {
  externalName: settingOf("name"),
  create: "PutAccountSettingDefault",
  read: "ListAccountSettings",
  readWith: { effectiveSettings: true },
  item: "settings.0",
  update: "PutAccountSettingDefault",
  hooks: { isItem: ({ name }, { place }) => name === place.name, beforeDelete: switchOff },
});
