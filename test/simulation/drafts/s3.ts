/** A draft that holds the config API to S3's habits. It reports four of the settings that upstream's Bucket does. */
import { afterCreate, createOnly, defineFamily, defineKind, nameAsIdentifier, via, writeOnly } from "@hawser/binding";

export const s3 = defineFamily({
  name: "s3",
  sdk: { package: "@aws-sdk/client-s3", client: "S3Client" },
  clientOptions: (config) => ({ forcePathStyle: config.s3_use_path_style }),
  tags: {
    ...{ add: "PutBucketTagging", member: "Tagging.TagSet", remove: "DeleteBucketTagging", replaces: true },
    ...{ list: "GetBucketTagging", absent: ["NoSuchTagSet"], by: "id" },
  },
  defaults: { oneWritePer: "Bucket" },
});

const reported = (operation: string, member: string, absent?: string) => ({
  statusOnly: true as const,
  read: via(operation, member, absent ? { absent: [absent] } : {}),
});

const Bucket = defineKind<any>(s3, "Bucket", {
  terraform: "aws_s3_bucket",
  externalName: nameAsIdentifier("Bucket"),
  global: true,
  holdsData: true,
  create: "CreateBucket",
  read: "HeadBucket",
  item: ".",
  delete: "DeleteBucket",
  notFound: ["NotFound", "NoSuchBucket"],
  omit: [
    ...["bucket", "bucketPrefix", "acl", "corsRule", "grant", "lifecycleRule", "logging", "objectLockConfiguration"],
    ...["replicationConfiguration", "serverSideEncryptionConfiguration", "versioning", "website", "websiteDomain"],
    ...["websiteEndpoint", "bucketDomainName", "bucketRegionalDomainName", "hostedZoneId", "forceDestroy"],
  ],
  fields: {
    tags: { create: afterCreate },
    arn: { read: "BucketArn" },
    bucketNamespace: { read: writeOnly, update: createOnly },
    objectLockEnabled: {
      create: "ObjectLockEnabledForBucket",
      read: via("GetObjectLockConfiguration", "ObjectLockConfiguration.ObjectLockEnabled", {
        absent: ["ObjectLockConfigurationNotFoundError"],
      }),
      as: { on: "Enabled" },
      update: createOnly,
    },
    policy: reported("GetBucketPolicy", "Policy", "NoSuchBucketPolicy"),
    accelerationStatus: reported("GetBucketAccelerateConfiguration", "Status"),
    requestPayer: reported("GetBucketRequestPayment", "Payer"),
  },
  hooks: {
    create({ request, place: { region } }, standard) {
      if (region !== "us-east-1") request.CreateBucketConfiguration = { LocationConstraint: region };
      return standard();
    },
  },
});

export const kinds = [Bucket];
