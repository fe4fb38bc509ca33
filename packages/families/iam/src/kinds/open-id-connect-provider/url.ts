/** IAM takes a provider's URL with `https://`, and gives it back without. */
import { asText } from "@hawser/runtime";

export const withoutScheme = (url: unknown): string => (asText(url) ?? "").replace(/^https:\/\//i, "");

export const withScheme = (url: string): string => (url.includes("://") ? url : `https://${url}`);
