import { expect, test } from "vitest";
import { queueIdOf, queueUrls, sameQueue, urlOf } from "./queue-url.ts";

const ARN = "arn:aws:sqs:us-east-1:123456789012:jobs.fifo";
const USUAL = "https://sqs.us-east-1.amazonaws.com/123456789012/jobs.fifo";

test.for([
  ARN,
  USUAL,
  `${USUAL}/`,
  "http://SQS.us-east-1.amazonaws.com/123456789012/jobs.fifo",
  "https://queue.amazonaws.com/123456789012/jobs.fifo",
  "https://us-east-1.queue.amazonaws.com/123456789012/jobs.fifo",
  "https://sqs-fips.us-east-1.amazonaws.com:443/123456789012/jobs.fifo",
  "https://sqs.us-east-1.api.aws/123456789012/jobs.fifo",
  "https://vpce-0a1b-c2d3.sqs.us-east-1.vpce.amazonaws.com/123456789012/jobs.fifo",
])("%s is the same queue", (spelling) => {
  expect(queueUrls.parse(spelling)).toEqual({ region: "us-east-1", id: ARN });
  expect(urlOf(spelling)).toBe(USUAL);
});

test.for([
  ["region", USUAL.replace("us-east-1", "us-west-2")],
  ["account", USUAL.replace("1234", "4321")],
  ["letter case", USUAL.replace("jobs", "Jobs")],
  ["host", USUAL.replace(".com", ".com.example.org")],
])("another %s is another queue", ([, url]) => {
  expect(sameQueue(url, USUAL)).toBe(false);
});

test("China has its own partition and domain", () => {
  const id = queueIdOf("https://cn-north-1.queue.amazonaws.com.cn/123456789012/jobs");
  expect(id).toBe("arn:aws-cn:sqs:cn-north-1:123456789012:jobs");
  expect(urlOf(id)).toBe("https://sqs.cn-north-1.amazonaws.com.cn/123456789012/jobs");
});

test("an emulator's URL stays as it is", () => {
  const url = "http://127.0.0.1:4566/000000000000/jobs";
  expect([queueIdOf(url), urlOf(url), queueUrls.parse(url)]).toEqual([url, url, undefined]);
});
