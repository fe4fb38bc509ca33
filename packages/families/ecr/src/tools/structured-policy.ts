/** The community provider takes a repository's policy as YAML with names of its own. */
import { isEmpty } from "@hawser/binding";
import { asFields, asList, asText, type Fields, pickBy } from "@hawser/runtime";

const blocksIn = (list: unknown): Fields[] => asList(list).map(asFields);
const given = (fields: Fields): Fields => pickBy(fields, (value) => !isEmpty(value));

const awsPrincipalsOf = (principal: unknown): (string | undefined)[] =>
  blocksIn(asFields(principal).awsPrincipals).map((each) =>
    asText(each.awsAccountId ?? each.iamRoleArn ?? each.iamUserArn),
  );

function principalOf(principal: unknown): unknown {
  const { allowAnon, service } = asFields(principal);
  return allowAnon === true ? "*" : given({ AWS: awsPrincipalsOf(principal), Service: service });
}

function conditionOf(operators: unknown): Fields | undefined {
  const testOf = ({ key, ...values }: Fields): [string, unknown] => [String(key), Object.values(values)[0]];
  const entries = blocksIn(operators).map(({ operatorKey, conditions }): [string, Fields] => [
    String(operatorKey),
    Object.fromEntries(blocksIn(conditions).map(testOf)),
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const statementOf = (statement: Fields): Fields => ({
  ...given({
    Sid: statement.sid,
    Effect: statement.effect,
    Principal: principalOf(statement.principal),
    NotPrincipal: principalOf(statement.notPrincipal),
    Action: statement.action,
    NotAction: statement.notAction,
    Resource: statement.resource,
    NotResource: statement.notResource,
  }),
  // A condition may test for false or 0.
  Condition: conditionOf(statement.condition),
});

/** Undefined if a principal is a reference that has not been resolved. */
export function policyTextOf(policy: unknown): string | undefined {
  const { version = "2012-10-17", id, statements } = asFields(policy);
  const principals = blocksIn(statements).flatMap((each) => [each.principal, each.notPrincipal]);
  if (principals.flatMap(awsPrincipalsOf).includes(undefined)) return undefined;
  return JSON.stringify({ ...given({ Version: version, Id: id }), Statement: blocksIn(statements).map(statementOf) });
}
