import type { IAM, ServerCertificateMetadata, ServiceSpecificCredentialMetadata, Tag } from "@aws-sdk/client-iam";
import type * as StandIn from "@hawser/stand-in";

/** What moto does not keep of users and their credentials. */
export class UserState {
  /** By user name, as are `logins`. */
  readonly boundaries = new Map<string | undefined, string | undefined>();
  readonly logins = new Map<string | undefined, { CreateDate: Date; PasswordResetRequired: boolean }>();
  readonly serviceCredentials = new Set<ServiceSpecificCredentialMetadata>();
  /** By name. */
  readonly certificates = new Map<string | undefined, ServerCertificateMetadata>();
  /** By a server certificate's name or an MFA device's ARN. */
  readonly tags = new Map<string | undefined, Tag[]>();
}

interface State {
  users: UserState;
}

export type Context = StandIn.Context<IAM, State>;
export type Mends = StandIn.Mends<IAM, State>;
export type Inventory = StandIn.Inventory<IAM, State>;
