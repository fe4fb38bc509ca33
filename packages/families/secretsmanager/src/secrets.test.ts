import { expect, test } from "vitest";
import { isSameSecret, refuseAmbiguous, secretNameOf } from "./secrets.ts";

const arn = (end: string, region = "us-east-1") => `arn:aws:secretsmanager:${region}:111111111111:secret:${end}`;

test.each(["prod/db", arn("prod/db"), arn("prod/db-AbC123")])("%s is the secret prod/db", (id) => {
  expect(secretNameOf(id)).toBe("prod/db");
  expect(isSameSecret(id, arn("prod/db-AbC123"))).toBe(true);
  expect(isSameSecret("prod/db", id)).toBe(true);
});

test.each(["test/db", "db", arn("prod/db-XyZ789"), arn("prod/db-AbC123", "eu-west-1")])("%s is another", (id) => {
  expect(isSameSecret(id, arn("prod/db-AbC123"))).toBe(false);
});

test("a name that ends like an ARN is kept whole, and only its partial ARN is refused", () => {
  const secret = { Name: "app-secret", ARN: arn("app-secret-AbC123") };
  for (const id of [secret.Name, secret.ARN]) {
    expect(secretNameOf(id)).toBe("app-secret");
    expect(() => refuseAmbiguous(id, secret)).not.toThrow();
  }
  expect(isSameSecret("app", "app-secret")).toBe(false);
  expect(() => refuseAmbiguous(arn("app-secret"), secret)).toThrow(/partial ARN/);
});
