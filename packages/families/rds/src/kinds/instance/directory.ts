/** An instance joins a directory that AWS manages or one's own, and a call takes the members of only one kind. */
import type { DomainMembership } from "@aws-sdk/client-rds";
import type { FieldDefinition, ResourceContext, Sides, UpdateContext } from "@hawser/binding";
import type { InstanceParameters, InstanceTypes as Types } from "../../../generated/instance.types.ts";
import { isLeaving } from "../../database/fields.ts";

type Update = UpdateContext<Types>;

const MANAGED = { domain: "Domain", domainIamRoleName: "DomainIAMRoleName" };
const OWN = {
  domainAuthSecretArn: "DomainAuthSecretArn",
  domainDnsIps: "DomainDnsIps",
  domainFqdn: "DomainFqdn",
  domainOu: "DomainOu",
};

type Name = keyof typeof MANAGED | keyof typeof OWN;
type Directory = Pick<InstanceParameters, Name>;

/** A managed directory reports an FQDN too, which late initialisation may have put in the spec. So that says nothing. */
const isOwn = ({ domainAuthSecretArn, domainDnsIps = [], domainOu }: Directory): boolean =>
  (domainAuthSecretArn ?? domainDnsIps[0] ?? domainOu) !== undefined;

const wantsOwn = (want: Directory, have: Directory): boolean =>
  isOwn(want) || (want.domain === undefined && want.domainFqdn !== undefined && isOwn(have));

const wantsManaged = (want: Directory, have: Directory): boolean =>
  want.domain !== undefined || (!isOwn(want) && want.domainIamRoleName !== undefined && have.domain !== undefined);

function drop({ request }: Update, members: Record<string, string>): void {
  for (const member of Object.values(members)) request[member] = undefined;
}

function sendOneKind(context: Update): void {
  const { request, want, have } = context;
  if (request.DisableDomain === true || !wantsOwn(want, have)) drop(context, OWN);
  if (request.DisableDomain === true || !wantsManaged(want, have)) drop(context, MANAGED);
}

/** Joining one kind of directory leaves the other, so only a spec that names none has to ask. */
function leaveUnlessMoving({ request, want, changed }: Update): void {
  const staysInOwn = want.domainFqdn !== undefined && !changed.has("domain");
  if (want.domain === undefined && !isOwn(want) && !staysInOwn) request.DisableDomain = true;
}

/** Until it has left, AWS lists the old directory too. */
const memberOf =
  (member: keyof DomainMembership) =>
  ({ resource }: ResourceContext<Types>): unknown =>
    resource.DomainMemberships?.find((membership) => !isLeaving(membership))?.[member];

const rule = (member: keyof DomainMembership, kind: object): FieldDefinition<Types> => ({
  read: memberOf(member),
  sendWith: Object.keys(kind) as Name[],
  adjust: sendOneKind,
  remove: leaveUnlessMoving,
  together: "directory",
});

const sameWhile =
  (applies: typeof wantsOwn) =>
  (want: unknown, have: unknown, sides: Sides<Types>): boolean =>
    want === have || !applies(sides.spec, sides.have);

/** AWS has no way to take one setting from a membership that goes on. */
const neededWhile =
  (name: Name, stays: typeof wantsOwn) =>
  ({ spec, have }: Sides<Types>): string | undefined =>
    spec[name] === undefined && stays(spec, have)
      ? "the instance needs it for as long as it is in the directory"
      : undefined;

const ownRule = (name: keyof typeof OWN, member: keyof DomainMembership): FieldDefinition<Types> => ({
  ...rule(member, OWN),
  frozen: neededWhile(name, wantsOwn),
});

export const directoryFields: Record<Name, FieldDefinition<Types>> = {
  domain: rule("Domain", MANAGED),
  domainIamRoleName: {
    ...rule("IAMRoleName", MANAGED),
    same: sameWhile(wantsManaged),
    frozen: neededWhile("domainIamRoleName", wantsManaged),
  },
  domainAuthSecretArn: ownRule("domainAuthSecretArn", "AuthSecretArn"),
  domainDnsIps: { ...ownRule("domainDnsIps", "DnsIps"), zero: "unset" },
  domainFqdn: { ...ownRule("domainFqdn", "FQDN"), same: sameWhile(wantsOwn), lateInit: false },
  domainOu: ownRule("domainOu", "OU"),
};

export const withOneDirectory = <T extends Directory>(parameters: T): T =>
  parameters.domain === undefined || isOwn(parameters) ? parameters : { ...parameters, domainFqdn: undefined };

export function strayDirectoryFields({ spec, have }: Sides<Types>): string[] {
  const isStray = (name: Name, applies: typeof wantsOwn): boolean =>
    spec[name] !== undefined && spec[name] !== have[name] && !applies(spec, have);
  return [
    ...(isStray("domainFqdn", wantsOwn)
      ? ["domainFqdn has no effect without domainOu, domainAuthSecretArn and domainDnsIps"]
      : []),
    ...(isStray("domainIamRoleName", wantsManaged) ? ["domainIamRoleName has no effect without domain"] : []),
  ];
}
