import { familyFolder } from "@hawser/catalog";

/** The first release kept a family in `packages/<family>`, with no tests of its own. */
export const isInFirstLayout = (family: string) => familyFolder(family) === `packages/${family}`;
