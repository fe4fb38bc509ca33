import type { Context, KindTypes } from "@hawser/binding";

type Where = Pick<Context<KindTypes>, "partition" | "place" | "account">;

/** What the tag calls take. Most of API Gateway's responses leave it out. */
export const gatewayArn = ({ partition, place }: Where, ...path: (string | undefined)[]): string =>
  `arn:${partition}:apigateway:${place.region ?? ""}::/${path.join("/")}`;

/** What IAM policies and Lambda permissions name to allow requests. */
export const executeArn = async (where: Where, ...path: (string | undefined)[]): Promise<string> =>
  `arn:${where.partition}:execute-api:${where.place.region ?? ""}:${await where.account()}:${path.join("/")}`;
