/** An ARN here holds its parent's, so an external name alone says where a listener or a rule is. */
import type { Template } from "@hawser/binding";

const childOf = (parentField: string, child: string, parent: string): Template => ({
  render: ({ id = "" }) => id,
  parse(id) {
    const [, start, path] = new RegExp(`^(arn:.+:)${child}(/.+)/[^/]+$`).exec(id) ?? [];
    return start === undefined || path === undefined ? undefined : { id, [parentField]: start + parent + path };
  },
});

export const listenerArn = childOf("loadBalancerArn", "listener", "loadbalancer");

export const ruleArn = childOf("listenerArn", "listener-rule", "listener");

/** Such as `targetgroup/web/73e2d6bc24d8a067`. */
export const resourcePartOf = (arn: string): string => arn.slice(arn.lastIndexOf(":") + 1);

/** For a parent whose ARN's last part does not tell it from every other. */
export const wholeArn = { meaning: (arn: unknown): unknown => arn };
