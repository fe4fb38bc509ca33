import { Refusal } from "@hawser/runtime";

/** A read hook. What an API's `target` made belongs to that API, and AWS lets nobody else fully change or delete it. */
export async function refuseManaged<Resource extends { ApiGatewayManaged?: boolean | undefined }>(
  _context: unknown,
  id: string,
  standard: () => Promise<Resource | undefined>,
): Promise<Resource | undefined> {
  const resource = await standard();
  if (!resource?.ApiGatewayManaged) return resource;
  throw new Refusal(
    `"${id}" was made by its API's target and is managed by API Gateway, so this object cannot hold it. ` +
      "Use an API without a target to manage its routes, integrations and stages as objects",
  );
}
