/** The three attributes that hold JSON, which both a Queue and a kind of their own can set. */
import { exact, samePolicy, stableJson } from "@hawser/binding";
import { asList, asText, type Fields, isFields } from "@hawser/runtime";

export const DOCUMENTS = {
  policy: { attribute: "Policy", kind: "QueuePolicy" },
  redrivePolicy: { attribute: "RedrivePolicy", kind: "QueueRedrivePolicy" },
  redriveAllowPolicy: { attribute: "RedriveAllowPolicy", kind: "QueueRedriveAllowPolicy" },
} as const;

export type DocumentField = keyof typeof DOCUMENTS;

export const DOCUMENT_FIELDS = Object.keys(DOCUMENTS) as DocumentField[];

function parse(text: unknown): Fields | undefined {
  try {
    // trim also removes a byte order mark.
    const value: unknown = JSON.parse((asText(text) ?? "").trim() || "{}");
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Indentation would count towards AWS's limit on a policy's size. An empty document is sent as no text, which clears it. */
function compact(text: string): string {
  const document = parse(text);
  if (!document) return text;
  return Object.keys(document).length === 0 ? "" : JSON.stringify(document);
}

/**
 * AWS adds a Version where there is none, and provider-upjet-aws ignores it, so an adopted queue may have another than its
 * spec. It counts once this provider has sent it, or it is edited.
 */
const sameQueuePolicy = Object.assign(
  (want: unknown, have: unknown, sides: { strict: boolean; neverSent?: boolean }): boolean => {
    const [wanted, live] = [parse(want), parse(have)];
    const ignoresVersion = !sides.strict && (sides.neverSent === true || wanted?.Version === undefined);
    return samePolicy(wanted && ignoresVersion ? JSON.stringify({ ...wanted, Version: live?.Version }) : want, have);
  },
  { surely: samePolicy },
);

const DEFAULT_MAX_RECEIVE_COUNT = 10;

/** AWS returns the count as a number, however it was given, and the source queues are a set. */
function meaningOfRedrive(text: unknown): string {
  const document = parse(text);
  if (!document) return String(text);
  const {
    maxReceiveCount = document.deadLetterTargetArn && DEFAULT_MAX_RECEIVE_COUNT,
    sourceQueueArns,
    ...rest
  } = document;
  return stableJson([rest, Number(maxReceiveCount ?? 0), [...new Set(asList(sourceQueueArns))].sort()]);
}

const sameRedrive = exact((want: unknown, have: unknown): boolean => meaningOfRedrive(want) === meaningOfRedrive(have));

export const documentCells = {
  policy: { sdk: "Attributes.Policy", encode: compact, same: sameQueuePolicy, neededForReady: true },
  redrivePolicy: { sdk: "Attributes.RedrivePolicy", encode: compact, same: sameRedrive, neededForReady: true },
  redriveAllowPolicy: {
    sdk: "Attributes.RedriveAllowPolicy",
    encode: compact,
    same: sameRedrive,
    neededForReady: true,
  },
} as const;
