/** The ConversionReview protocol of apiextensions.k8s.io/v1. */
import type { KubeObject } from "@hawser/kube";
import { asFields, asText, isFields, messageOf, valueAt } from "../json.ts";
import { type Conversion, convertInPlace } from "./conversion.ts";

const REVIEW = { apiVersion: "apiextensions.k8s.io/v1", kind: "ConversionReview" };

export interface ConversionRequest {
  uid: string;
  desiredAPIVersion: string;
  objects: KubeObject[];
}

/** The request in a review, or undefined when the text is not one. */
export function parseReview(text: string): ConversionRequest | undefined {
  let review;
  try {
    review = asFields(JSON.parse(text));
  } catch {
    return undefined;
  }
  const { uid, desiredAPIVersion, objects } = asFields(review.request);
  if (review.apiVersion !== REVIEW.apiVersion || review.kind !== REVIEW.kind) return undefined;
  if (typeof uid !== "string" || typeof desiredAPIVersion !== "string") return undefined;
  return Array.isArray(objects) && objects.every(isObject) ? { uid, desiredAPIVersion, objects } : undefined;
}

/** An object that cannot be converted is a well-formed answer too: the API server shows its message to the user. */
export function answerReview(
  conversions: Conversion[],
  { uid, desiredAPIVersion, objects }: ConversionRequest,
): object {
  try {
    const convertedObjects = objects.map((object) => convertOne(conversions, object, desiredAPIVersion));
    return { ...REVIEW, response: { uid, result: { status: "Success" }, convertedObjects } };
  } catch (error) {
    return { ...REVIEW, response: { uid, result: { status: "Failure", message: messageOf(error) } } };
  }
}

function convertOne(conversions: Conversion[], object: KubeObject, apiVersion: string): KubeObject {
  const { kind } = object;
  const conversion = conversions.find((one) => one.kind === kind && object.apiVersion.startsWith(`${one.group}/`));
  try {
    if (conversion === undefined) throw new Error(`this provider does not convert ${kind} of ${object.apiVersion}`);
    return convertInPlace(conversion, object, apiVersion);
  } catch (error) {
    throw new Error(
      `cannot convert ${kind} "${asText(valueAt(object, ["metadata", "name"])) ?? ""}" to ${apiVersion}: ${messageOf(error)}`,
      {
        cause: error,
      },
    );
  }
}

/** Server-side apply converts partial objects, which may lack even their metadata. */
function isObject(value: unknown): value is KubeObject {
  return isFields(value) && typeof value.apiVersion === "string" && typeof value.kind === "string";
}
