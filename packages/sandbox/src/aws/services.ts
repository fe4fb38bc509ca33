import { apigatewayv2 } from "./apigatewayv2/index.ts";
import { ecs } from "./ecs/index.ts";
import { mq } from "./mq/index.ts";
import { rds } from "./rds/index.ts";
import type { Service } from "./service.ts";
import { sts } from "./sts/index.ts";

export const services: Service[] = [apigatewayv2, ecs, mq, rds, sts];
