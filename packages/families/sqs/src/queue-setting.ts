/** What the three kinds that set one attribute of a queue have in common. */
import { type AnyKind, type KindDefinition, type KindTypes, settingOf } from "@hawser/binding";
import { asText, Refusal } from "@hawser/runtime";
import { type DocumentField, documentCells, DOCUMENTS } from "./documents.ts";
import { queueIdOf, regionOf, sameQueue } from "./queue-url.ts";
import { NEW_DEAD_LETTER_QUEUE, NEW_PRINCIPAL } from "./waits.ts";

/** SQS ignores a URL's host, so a call in another region would reach the queue's namesake there. */
function checkRegion(queueUrl = "", region = ""): void {
  const named = regionOf(queueUrl) ?? region;
  if (named !== region) throw new Refusal(`${queueUrl} is in ${named}, but region is ${region}`);
}

export function queueSetting<T extends KindTypes>(field: DocumentField): KindDefinition<T> {
  const { attribute } = DOCUMENTS[field];
  const definition: KindDefinition<AnyKind> = {
    externalName: settingOf("queueUrl"),
    create: "SetQueueAttributes",
    read: "GetQueueAttributes",
    readWith: { AttributeNames: ["All"] },
    update: "SetQueueAttributes",
    delete: "SetQueueAttributes",
    deleteWith: { Attributes: { [attribute]: "" } },
    // A Composition may give any text as the external name.
    notFound: ["QueueDoesNotExist", "InvalidAddress"],
    waitsOn: [{ code: "QueueDoesNotExist", for: "the queue" }, NEW_PRINCIPAL, ...NEW_DEAD_LETTER_QUEUE],
    fields: {
      queueUrl: { same: sameQueue, meaning: (url) => queueIdOf(String(url)) },
      [field]: documentCells[field],
    },
    hooks: {
      read({ place: { queueUrl = "", region } }, _id, standard) {
        checkRegion(queueUrl, region);
        return standard();
      },
      beforeCreate(parameters) {
        checkRegion(asText(parameters.queueUrl), asText(parameters.region));
        return parameters;
      },
    },
  };
  return definition as unknown as KindDefinition<T>;
}
