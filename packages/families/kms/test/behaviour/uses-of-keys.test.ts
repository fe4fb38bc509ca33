import { describe, expect, test } from "vitest";
import { arnOf, loseAnswerOnce, MINUTE, named, PAST_A_POLL, READY, refusal } from "./scripted-kms.ts";
import { type Scripted, scripted, secretRef, timeout } from "./scripted-kms.ts";

const saying = (text: string) => expect.stringContaining(text);

describe("an alias", () => {
  function withAliases(...names: string[]) {
    const aliasOf = (AliasName: string, TargetKeyId = "one") => ({
      ...{ AliasName, TargetKeyId },
      AliasArn: `arn:aws:kms:us-east-1:111111111111:${AliasName}`,
    });
    const aliases = names.map((name) => aliasOf(name));
    return scripted("Alias", {
      ListAliases: () => ({ Aliases: aliases }),
      CreateAlias: ({ AliasName, TargetKeyId }) => void aliases.push(aliasOf(AliasName, TargetKeyId)),
      UpdateAlias: ({ AliasName, TargetKeyId }) =>
        void Object.assign(
          aliases.find((each) => each.AliasName === AliasName)!,
          { TargetKeyId },
        ),
    });
  }

  test("has the prefix in AWS and in its id, and not in its external name", async () => {
    const s = withAliases("alias/thing-two", "alias/team/thing");
    await s.apply({ targetKeyId: "one" });
    expect(s.writes).toEqual([{ CreateAlias: { AliasName: "alias/thing", TargetKeyId: "one" } }]);
    expect([s.record.name, s.status]).toMatchObject(["thing", { id: "alias/thing", targetKeyArn: arnOf("one") }]);
  });

  test.each([
    ["team/shop", "alias/team/shop"],
    ["alias/team/shop", "alias/team/shop"],
    ["alias/alias/shop", "alias/alias/shop"],
  ])("named %s is taken over with no write, and moves when edited", async (name, AliasName) => {
    const s = withAliases("alias/shop", AliasName);
    await s.apply({ targetKeyId: arnOf("one") }, named(name));
    expect([s.conditions, s.writes]).toMatchObject([READY, []]);
    await s.edit({ targetKeyId: "two" });
    expect(s.writes).toEqual([{ UpdateAlias: { AliasName, TargetKeyId: "two" } }]);
  });
});

describe("a grant", () => {
  const [keyId, role] = [arnOf("one"), "arn:aws:iam::111111111111:role/shop"];
  const spec = { keyId, granteePrincipal: role, operations: ["Encrypt", "Decrypt"] };
  const terms = { GranteePrincipal: role, Operations: ["Decrypt", "Encrypt"] };
  const toSecret = { spec: { writeConnectionSecretToRef: { name: "out", namespace: "default" } } };

  function withGrants() {
    const grants = new Map<string, object>();
    const add = (GrantId: string, more: object) =>
      grants.set(GrantId, { ...more, GrantId, KeyId: keyId, CreationDate: new Date() });
    const drop = ({ GrantId }) => void grants.delete(GrantId);
    const s: Scripted = scripted("Grant", {
      ListGrants: () => ({ Grants: [...grants.values()] }),
      CreateGrant(input) {
        const GrantId = `made${s.writes.length}`;
        add(GrantId, input);
        return { GrantId, GrantToken: `token of ${GrantId}` };
      },
      RevokeGrant: drop,
      RetireGrant: drop,
    });
    return { s, grants, add };
  }

  test("whose token was lost is revoked and made again, and a database's of the same moment is left", async () => {
    const { s, grants, add } = withGrants();
    const create = s.script.CreateGrant!;
    s.script.CreateGrant = (input) => {
      add("database", { ...terms, GranteePrincipal: "rds.us-east-1.amazonaws.com" });
      (s.script.CreateGrant = create)(input);
      throw timeout();
    };
    await s.apply(spec, toSecret, 10 * MINUTE);
    expect([s.conditions, [...grants.keys()]]).toMatchObject([READY, ["database", "made3"]]);
    expect([s.record.name, s.secret({ name: "out" })]).toEqual([
      `${keyId}:made3`,
      { "attribute.grant_token": "token of made3" },
    ]);
  });

  test("whose request was lost does not take a database's for its own", async () => {
    const { s, grants, add } = withGrants();
    const create = s.script.CreateGrant!;
    s.script.CreateGrant = () => {
      add("database", { ...terms, GranteePrincipal: "rds.us-east-1.amazonaws.com" });
      s.script.CreateGrant = create;
      throw timeout();
    };
    await s.apply(spec, toSecret, 10 * MINUTE);
    expect([s.conditions, [...grants.keys()]]).toMatchObject([READY, ["database", "made2"]]);
  });

  test("with the name and terms of one that exists is not made, since KMS would hand that one over", async () => {
    const { s, add } = withGrants();
    add("theirs", { ...terms, Name: "shop" });
    await s.apply({ ...spec, name: "shop" });
    expect([s.conditions.Synced, s.writes]).toEqual([saying(`${keyId}:theirs`), []]);
    await s.annotate(named(`${keyId}:theirs`).annotations);
    expect([s.conditions, s.writes]).toMatchObject([READY, []]);
  });

  test.each([keyId, "one"])("is taken over as %s:id, and retired by the key's ARN", async (key) => {
    const { s, add } = withGrants();
    add("old", terms);
    await s.apply({ ...spec, retireOnDelete: true }, named(`${key}:old`));
    expect(s.conditions).toMatchObject(READY);
    await s.remove();
    expect(s.writes).toEqual([{ RetireGrant: { KeyId: keyId, GrantId: "old" } }]);
  });

  test("with two constraints is refused, and not made with one", async () => {
    const { s } = withGrants();
    const constraints = [{ encryptionContextEquals: { a: "1" } }, { encryptionContextSubset: { b: "2" } }];
    await s.apply({ ...spec, constraints });
    expect([s.conditions.Synced, s.writes]).toEqual([saying("constraints"), []]);
  });

  test("for a role that is seconds old is a wait", async () => {
    const { s } = withGrants();
    s.script.CreateGrant = () => {
      throw refusal("InvalidArnException");
    };
    await s.apply(spec, {}, 20_000);
    expect(s.conditions).toMatchObject({ Synced: "ReconcileSuccess", Ready: saying("Waiting for the principals") });
  });
});

describe("a ciphertext", () => {
  const spec = { keyId: "one", plaintextSecretRef: secretRef("text") };
  function encrypting() {
    const s: Scripted = scripted("Ciphertext", {
      Encrypt: () => ({ CiphertextBlob: Uint8Array.of(255, s.writes.length) }),
    });
    s.putSecret({ name: "input" }, { text: " größe\n" });
    return s;
  }

  test("is made once, of the Secret's exact bytes, and outlives a restart", async () => {
    const s = encrypting();
    await s.apply(spec);
    s.restart();
    await s.wait(PAST_A_POLL);
    const sent = s.writes.map(({ Encrypt: { Plaintext } }) =>
      Buffer.from(Plaintext.data ?? Object.values(Plaintext)).toString(),
    );
    expect([s.conditions, sent, s.status.ciphertextBlob]).toMatchObject([READY, [" größe\n"], "/wE="]);
  });

  test("is made again if the answer is lost", async () => {
    const s = encrypting();
    loseAnswerOnce(s, "Encrypt");
    await s.apply(spec);
    expect([s.conditions, s.status.ciphertextBlob]).toMatchObject([READY, "/wI="]);
  });

  test("stays, and says so, when the plaintext changes", async () => {
    const s = encrypting();
    await s.given(spec);
    s.putSecret({ name: "input" }, { text: "other" });
    await s.wait(PAST_A_POLL);
    expect([s.conditions.Synced, s.writes, s.status.ciphertextBlob]).toEqual([
      saying("plaintext cannot be changed"),
      [],
      "/wE=",
    ]);
  });

  test("that upstream made keeps the one in its status", async () => {
    const s = encrypting();
    s.create(s.key, { forProvider: spec, ...named("2026-01-01 00:00:00 +0000 UTC") });
    const status = { atProvider: { ciphertextBlob: "AQID" } };
    s.store.mergePatch(s.resourceOf(s.key), s.key, { status }, { subresource: "status" });
    await s.wait(2 * PAST_A_POLL);
    expect([s.conditions, s.writes, s.status.ciphertextBlob]).toEqual([READY, [], "AQID"]);
  });

  test("that only an external name stands for says that it has none", async () => {
    const s = encrypting();
    await s.apply(spec, named("2026-01-01 00:00:00 +0000 UTC"), 2 * PAST_A_POLL);
    expect([s.conditions.Warning, s.writes]).toEqual([saying("has no ciphertext"), []]);
  });

  test.each([{ plaintextSecretRef: undefined }, { plaintextWoSecretRef: secretRef("text") }])(
    "needs one plaintext: %#",
    async (more) => {
      const s = encrypting();
      await s.apply({ ...spec, ...more });
      expect([s.conditions.Synced, s.writes]).toEqual([saying("exactly one"), []]);
    },
  );
});
