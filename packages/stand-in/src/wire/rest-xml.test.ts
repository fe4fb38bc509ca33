import { Readable } from "node:stream";
import * as sdk from "@aws-sdk/client-s3";
import { expect, test } from "vitest";
import { entryOf, refused, startForTests } from "../../test/harness.ts";
import { effects, motoService } from "../index.ts";

const buckets = motoService({
  name: "buckets",
  sdk,
  Client: sdk.S3,
  notFound: "NoSuchBucket",
  noErrorWrapping: true,
  inventory: {
    Bucket: { list: async ({ all }) => (await all("ListBuckets", "Buckets")).map(({ Name }) => ({ id: Name })) },
  },
  // These answers are written by the front, and the others by moto.
  mends: {
    GetObject: (input, { moto }) => moto.getObject(input),
    GetBucketTagging: (input, { moto }) => moto.getBucketTagging(input),
    GetBucketPolicy: (input, { moto }) => moto.getBucketPolicy(input),
    ListObjectsV2: (input, { moto }) => moto.listObjectsV2(input),
  },
});
const { aws, newAccount } = await startForTests([entryOf(buckets)], (config) => ({ s3: new sdk.S3(config) }));

async function newBucket() {
  const world = newAccount();
  const Bucket = `bucket-${world.account}`;
  await world.s3.createBucket({ Bucket });
  return { ...world, Bucket };
}

test("a bucket's settings are told apart by the query, and travel as XML or as plain text", async () => {
  const { s3, Bucket, calls, names } = await newBucket();
  const TagSet = [{ Key: "team", Value: "a b" }];
  await s3.putBucketTagging({ Bucket, Tagging: { TagSet } });
  expect(calls("PutBucketTagging")[0]?.input).toMatchObject({ Bucket, Tagging: { TagSet } });
  expect((await s3.getBucketTagging({ Bucket })).TagSet).toEqual(TagSet);
  const Policy = JSON.stringify({ Statement: [{ Effect: "Deny", Principal: "*", Action: "s3:X", Resource: "*" }] });
  await s3.putBucketPolicy({ Bucket, Policy });
  expect((await s3.getBucketPolicy({ Bucket })).Policy).toBe(Policy);
  await s3.deleteBucketTagging({ Bucket });
  await refused(s3.getBucketTagging({ Bucket }), "NoSuchTagSet");
  expect(names()).toEqual([`Bucket ${Bucket}`]);
});

const binary = Buffer.from([0, 255, 13, 10, 128]);

test.each([
  ["whole", () => binary],
  ["as a stream", () => Readable.from([binary])],
])("a binary object that is sent %s keeps its bytes and its headers", async (_how, body) => {
  const { s3, Bucket } = await newBucket();
  const object = { Bucket, Key: "a b/c?.bin" };
  const headers = { ContentType: "image/png", ContentLength: binary.length, Metadata: { owner: "me" } };
  const { ETag } = await s3.putObject({ ...object, ...headers, Body: body() });
  const { Body, ...answer } = await s3.getObject(object);
  expect(Buffer.from(await Body!.transformToByteArray())).toEqual(binary);
  expect(answer).toMatchObject({ ...headers, ETag, LastModified: expect.any(Date) });
  expect(await s3.headObject(object)).toMatchObject({ ...headers, ETag });
  expect((await s3.listObjectsV2({ Bucket })).Contents).toMatchObject([{ Key: object.Key, Size: binary.length }]);
});

test("a HEAD is a read, and its error has only a status", async () => {
  const { account, s3, Bucket, calls } = await newBucket();
  await refused(s3.headBucket({ Bucket: "missing" }), "NotFound");
  expect(calls("HeadBucket")).toMatchObject([{ mutating: false, status: 404 }]);
  aws.inject({ account, effect: effects.error("OperationAborted", 409) });
  await refused(s3.deleteBucket({ Bucket }), "OperationAborted");
});

test.each([
  ["GET", "/", {}, "ListBuckets"],
  ["GET", "/b", {}, "ListObjects"],
  ["GET", "/b/?list-type=2", {}, "ListObjectsV2"],
  ["GET", "/b?analytics", {}, "ListBucketAnalyticsConfigurations"],
  ["GET", "/b?analytics&id=a", {}, "GetBucketAnalyticsConfiguration"],
  ["GET", "/b/k", {}, "GetObject"],
  ["GET", "/b/k?uploadId=1", {}, "ListParts"],
  ["PUT", "/b/k", {}, "PutObject"],
  ["PUT", "/b/k", { "x-amz-copy-source": "a/b" }, "CopyObject"],
  ["DELETE", "/b?analytics", {}, "DeleteBucketAnalyticsConfiguration"],
])("%s %s %j is %s, for a client that does not name the operation", (method, url, headers, name) => {
  expect(buckets.protocol.operationOf({ method, url, headers, body: "" })?.name).toBe(name);
});
