/**
 * Python that moto's server runs as it starts. moto's own switch builds every AWS-managed policy in each account that
 * uses IAM. This builds one when a request first names it.
 */
export const managedPoliciesOnDemand = `
import functools, json, re
from moto.core.responses import BaseResponse

@functools.cache
def catalogue():
    from moto.iam.aws_managed_policies import aws_managed_policies_data
    return json.loads(aws_managed_policies_data)

def provide(backend, arn):
    from moto.iam.models import AWSManagedPolicy
    name = arn.rsplit("/", 1)[-1]
    if name in catalogue():
        policy = AWSManagedPolicy.from_data(name, backend.account_id, backend.region_name, catalogue()[name])
        if backend.managed_policies.setdefault(policy.arn, policy) is policy:
            backend.aws_managed_policies.append(policy)

def call_action(self, original=BaseResponse.call_action):
    if self.service_name == "iam":
        for key in ("PolicyArn", "PermissionsBoundary"):
            for arn in self.querystring.get(key, []):
                if re.match("arn:[^:]+:iam::aws:policy/", arn):
                    provide(self.backend, arn)
    return original(self)

BaseResponse.call_action = call_action
`;
