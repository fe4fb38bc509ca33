import { byListing, createOnly, defineKind, fromCreate, identifierFromProvider, nameOf } from "@hawser/binding";
import type { VirtualMfaDeviceTypes } from "../../../generated/virtual-mfa-device.types.ts";
import iam from "../../family.ts";
import { tagCallsOf } from "../../tags.ts";
import { deactivate, devicesNamed, serialNumber } from "./hooks.ts";

export default defineKind<VirtualMfaDeviceTypes>(iam, "VirtualMfaDevice", {
  externalName: identifierFromProvider("SerialNumber", {
    within: "path",
    uniqueBy: "virtualMfaDeviceName",
    spelt: serialNumber,
  }),
  token: "tag",
  create: "CreateVirtualMFADevice",
  read: "ListVirtualMFADevices",
  pickFrom: "VirtualMFADevices",
  bulk: byListing(),
  delete: "DeleteVirtualMFADevice",
  tagCalls: { ...tagCallsOf("MFADevice", "arn"), alwaysList: true },
  uses: ["DeactivateMFADevice"],
  fields: {
    path: { default: "/" },
    virtualMfaDeviceName: { read: "SerialNumber", decode: nameOf, update: createOnly },
    arn: { read: "SerialNumber" },
    userName: { read: "User.UserName" },
    base32StringSeed: { read: fromCreate("VirtualMFADevice.Base32StringSeed"), as: "textBytes" },
    qrCodePng: { read: fromCreate("VirtualMFADevice.QRCodePNG"), as: "base64Bytes" },
  },
  hooks: {
    candidates: devicesNamed,
    beforeDelete: deactivate,
    userOf: ({ resource: { User } }) => Promise.resolve(User && (User.UserName ?? "the root user")),
  },
});
