/** What policies and scheduled actions have in common. */
import { exact, type PassingRefusal } from "@hawser/binding";

/** The key of a scalable target. Discovery follows the last of these references. */
export const TARGET_KEY = ["serviceNamespace", "scalableDimension", "resourceId"];

/** A reference takes the key from the Target's spec, and so resolves before the target exists. */
export const itsTarget: PassingRefusal = { code: "ObjectNotFoundException", for: "its scalable target" };

/** For a number that the API holds as text. */
export const sameNumber = exact((want: unknown, have: unknown) => Number(want) === Number(have));
