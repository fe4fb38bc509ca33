import type { Context, ResourceContext, Template } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { VirtualMfaDeviceTypes } from "../../../generated/virtual-mfa-device.types.ts";
import { unlessGone } from "../../errors.ts";

/** A virtual device's serial number is its ARN, which holds its path and name. */
export const serialNumber: Template = {
  render: ({ id = "" }) => id,
  parse(id) {
    const path = /^arn:[^/]*:mfa(\/(.*\/)?)/.exec(id)?.[1];
    return path === undefined ? undefined : { id, path };
  },
};

export async function devicesNamed({ list, place }: Context<VirtualMfaDeviceTypes>, name: string): Promise<string[]> {
  const ending = `:mfa${place.path ?? "/"}${name}`.toLowerCase();
  const devices = await list("ListVirtualMFADevices", "VirtualMFADevices", {});
  return devices.flatMap(({ SerialNumber = "" }) => (SerialNumber.toLowerCase().endsWith(ending) ? SerialNumber : []));
}

/** The root user's device has no UserName, and is left for AWS to refuse. */
export async function deactivate({ call, resource }: ResourceContext<VirtualMfaDeviceTypes>): Promise<Fields> {
  const { SerialNumber, User: { UserName } = {} } = resource;
  if (UserName !== undefined) await unlessGone(call("DeactivateMFADevice", { UserName, SerialNumber }));
  return {};
}
