import type { SanitizationWarning } from "@aws-sdk/client-mq";
import { badRequest, type Broker } from "./state.ts";

/** The elements of ActiveMQ's schema that Amazon MQ lets through. Where each may stand is not checked. */
const permittedElements = new Set(
  `abortSlowAckConsumerStrategy abortSlowConsumerStrategy authorizationEntries authorizationEntry authorizationMap
  authorizationPlugin broker cachedLDAPAuthorizationMap clientIdFilterDispatchPolicy compositeQueue compositeTopic
  conditionalNetworkBridgeFilterFactory constantPendingMessageLimitStrategy deadLetterStrategy defaultEntry
  destinationInterceptors destinationPolicy destinations discarding discardingDLQBrokerPlugin dispatchPolicy
  dynamicallyIncludedDestinations excludedDestinations fileCursor fileDurableSubscriberCursor fileQueueCursor
  filteredDestination fixedCountSubscriptionRecoveryPolicy fixedSizedSubscriptionRecoveryPolicy
  forcePersistencyModeBrokerPlugin forwardTo individualDeadLetterStrategy kahaDB lastImageSubscriptionRecoveryPolicy
  map memoryUsage messageEvictionStrategy messageGroupHashBucketFactory messageGroupMapFactory
  cachedMessageGroupMapFactory mirroredQueue networkBridgeFilterFactory networkConnector networkConnectors
  noSubscriptionRecoveryPolicy oldestMessageEvictionStrategy oldestMessageWithLowestPriorityEvictionStrategy
  pendingDurableSubscriberPolicy pendingMessageLimitStrategy pendingQueuePolicy pendingSubscriberPolicy
  persistenceAdapter plugins policyEntries policyEntry policyMap prefetchRatePendingMessageLimitStrategy
  priorityDispatchPolicy priorityNetworkDispatchPolicy queryBasedSubscriptionRecoveryPolicy queue redeliveryPlugin
  redeliveryPolicy redeliveryPolicyEntries redeliveryPolicyMap retainedMessageSubscriptionRecoveryPolicy
  roundRobinDispatchPolicy sharedDeadLetterStrategy simpleDispatchPolicy simpleMessageGroupMapFactory
  slowConsumerStrategy staticallyIncludedDestinations statisticsBrokerPlugin storeCursor storeDurableSubscriberCursor
  strictOrderDispatchPolicy subscriptionRecoveryPolicy systemUsage tempDestinationAuthorizationEntry tempQueue
  tempTopic timedSubscriptionRecoveryPolicy timeStampingBrokerPlugin topic transportConnector transportConnectors
  uniquePropertyMessageEvictionStrategy virtualDestinationInterceptor virtualDestinations virtualTopic vmCursor
  vmDurableCursor vmQueueCursor`.split(/\s+/),
);

// A comment, a declaration, character data, a tag or text; a stray "<" is the last resort.
const xmlToken =
  /<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<(\/?)([\w:.-]+)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*(\/?)>|[^<]+|</gs;

interface Sanitized {
  text: string;
  warnings: SanitizationWarning[];
}

function sanitizeXml(xml: string): Sanitized {
  const malformed = badRequest("The data is not well-formed XML with one broker element at its root.");
  const result: Sanitized = { text: "", warnings: [] };
  const open: string[] = [];
  let roots = 0;
  const isKept = (): boolean => open.every((name) => permittedElements.has(name));
  for (const [token, closes, name, isEmpty] of xml.matchAll(xmlToken)) {
    if (token === "<" || (open.length === 0 && /^\s*[^<\s]/.test(token))) throw malformed;
    if (name !== undefined && !closes) {
      if (open.length === 0 && (name !== "broker" || ++roots > 1)) throw malformed;
      if (isKept() && !permittedElements.has(name)) {
        result.warnings.push({ ElementName: name, Reason: "DISALLOWED_ELEMENT_REMOVED" });
      }
      open.push(name);
    }
    if (isKept()) result.text += token;
    if ((closes || isEmpty) && open.pop() !== name) throw malformed;
  }
  if (open.length > 0 || roots === 0) throw malformed;
  return result;
}

function checkCuttlefish(text: string): Sanitized {
  const stray = text.split("\n").find((line) => !/^\s*(#.*|[\w.$-]+\s*=\s*\S.*)?\s*$/.test(line));
  if (stray !== undefined) throw badRequest(`"${stray}" is not a RabbitMQ setting.`);
  return { text, warnings: [] };
}

const toBase64 = (text: string): string => Buffer.from(text).toString("base64");

/** What AWS would store for this base64 data, and what it took out. */
export function sanitize(engine: Broker["engine"], data: string): { data: string; warnings: SanitizationWarning[] } {
  if (data.length % 4 !== 0 || !/^[A-Za-z\d+/]+={0,2}$/.test(data)) throw badRequest("Data must be base64.");
  const { text, warnings } = (engine === "ActiveMQ" ? sanitizeXml : checkCuttlefish)(
    Buffer.from(data, "base64").toString(),
  );
  return { data: toBase64(text), warnings };
}

export const initialData = {
  ActiveMQ: toBase64(
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<broker xmlns="http://activemq.apache.org/schema/core"/>\n',
  ),
  RabbitMQ: toBase64("consumer_timeout = 1800000\n"),
};
