// The build of the `hawser` command replaces this module with a list, since it is installed without the families.
import { standInFolders } from "@hawser/catalog";
import { type ServiceEntry, serviceIn } from "@hawser/stand-in";

/** The stand-in of each family that has one. */
export const standInServices: readonly ServiceEntry[] = standInFolders().map(serviceIn);
