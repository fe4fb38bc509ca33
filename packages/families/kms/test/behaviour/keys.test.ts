import { TOKEN_TAG } from "@hawser/binding";
import { describe, expect, test } from "vitest";
import { arnOf, keyWith, loseAnswerOnce, MINUTE, named, PAST_A_POLL, READY } from "./scripted-kms.ts";
import { refusal, replicaOf, secretRef, withKeys } from "./scripted-kms.ts";

const policy = (Sid: string) => JSON.stringify({ Statement: [{ Sid, Effect: "Allow", Action: "kms:*" }] });
const saying = (text: string) => expect.stringContaining(text);

describe("after a lost create", () => {
  test("the key is found among many, past those that deny us and another create's", async () => {
    const others = Array.from({ length: 25 }, (_, n) => keyWith(`other${n}`, { closed: n % 3 === 0 }));
    const { s } = withKeys("Key", ...others, keyWith("theirs", { Tags: [{ TagKey: TOKEN_TAG, TagValue: "x" }] }));
    loseAnswerOnce(s, "CreateKey");
    await s.apply();
    expect([s.conditions, s.record.id, s.operations]).toMatchObject([READY, "made1", ["CreateKey", "UntagResource"]]);
  });

  test("a search that fails for another reason than a key's policy makes no second key", async () => {
    const { s } = withKeys("Key");
    loseAnswerOnce(s, "CreateKey");
    s.script.ListResourceTags = () => {
      throw refusal("KMSInternalException");
    };
    await s.apply({}, {}, 30 * MINUTE);
    expect([s.conditions.Synced, s.operations]).toEqual([saying("KMSInternalException"), ["CreateKey"]]);
  });

  test("a replica is found by its primary's id", async () => {
    const { s } = withKeys("ReplicaKey");
    loseAnswerOnce(s, "ReplicateKey");
    await s.apply({ primaryKeyArn: arnOf("mrk-1", "eu-west-1") });
    expect([s.conditions, s.record.id, s.operations]).toMatchObject([
      READY,
      "mrk-1",
      ["ReplicateKey", "UntagResource"],
    ]);
  });
});

describe("a key is never replaced by another", () => {
  test.each(["PendingDeletion", "PendingReplicaDeletion"])(
    "when somebody else puts it in %s, nor once it is gone",
    async (state) => {
      const { s, keys } = withKeys("Key");
      await s.given();
      keys.made1.KeyState = state;
      await s.wait(PAST_A_POLL);
      expect(s.conditions).toMatchObject({
        Ready: saying("Unavailable"),
        Synced: saying("aws kms cancel-key-deletion --region us-east-1 --key-id made1"),
      });
      delete keys.made1;
      await s.wait(PAST_A_POLL);
      expect([s.conditions.Vanished, s.writes]).toEqual([saying("made1 no longer exists"), []]);
    },
  );

  test("and is enabled again once the deletion is cancelled, which leaves it disabled", async () => {
    const { s, keys } = withKeys("Key");
    await s.given();
    keys.made1.KeyState = "PendingDeletion";
    await s.wait(PAST_A_POLL);
    keys.made1.KeyState = "Disabled";
    await s.wait(PAST_A_POLL);
    expect([s.conditions, s.operations]).toMatchObject([READY, ["EnableKey"]]);
  });

  test("when it was scheduled before the object took it over", async () => {
    const { s, keys } = withKeys("Key", keyWith("old", { KeyState: "PendingDeletion" }));
    await s.apply({}, named("old"));
    expect(s.conditions.Synced).toContain("cancel-key-deletion");
    delete keys.old;
    await s.wait(PAST_A_POLL);
    expect([s.conditions.Vanished, s.writes]).toEqual([saying("old no longer exists"), []]);
  });

  test("when its policy shuts us out", async () => {
    const { s, keys } = withKeys("Key");
    await s.given();
    keys.made1.closed = true;
    await s.wait(PAST_A_POLL);
    expect([s.conditions.Synced, s.writes]).toEqual([saying("AccessDenied"), []]);
  });
});

describe("deleting the object", () => {
  test("of a primary with replicas schedules it once, and leaves the wait for them to AWS", async () => {
    const MultiRegionConfiguration = { MultiRegionKeyType: "PRIMARY", ReplicaKeys: [{ Region: "eu-west-1" }] };
    const { s } = withKeys("Key", keyWith("mrk-1", { MultiRegionConfiguration }));
    await s.given({ deletionWindowInDays: 7 }, named("mrk-1"));
    await s.remove();
    expect([s.writes, s.peek(s.key)]).toEqual([
      [{ ScheduleKeyDeletion: { KeyId: "mrk-1", PendingWindowInDays: 7 } }],
      undefined,
    ]);
  });

  test("of a key that is already scheduled sends nothing", async () => {
    const { s, keys } = withKeys("Key");
    await s.given();
    keys.made1.KeyState = "PendingDeletion";
    await s.remove();
    expect([s.writes, s.peek(s.key)]).toEqual([[], undefined]);
  });
});

describe("rotation", () => {
  test("is set before a new key is disabled, and after a key is enabled", async () => {
    const { s } = withKeys("Key");
    await s.apply({ isEnabled: false, enableKeyRotation: true });
    await s.edit({ isEnabled: true, rotationPeriodInDays: 90 });
    expect(s.operations.filter((name) => /able/.test(name))).toEqual([
      "EnableKeyRotation",
      "DisableKey",
      "EnableKey",
      "EnableKeyRotation",
    ]);
    expect(s.conditions).toMatchObject(READY);
  });

  test("of a key that is to stay disabled is reported, and the key is not enabled for it", async () => {
    const { s, keys } = withKeys("Key");
    await s.given({ isEnabled: false });
    await s.edit({ enableKeyRotation: true });
    expect(s.conditions.Synced).toContain("DisabledException");
    expect([new Set(s.operations), keys.made1.KeyState]).toEqual([new Set(["EnableKeyRotation"]), "Disabled"]);
  });

  test.each([{}, { rotationPeriodInDays: 90 }])("stays off once turned off, with %j in the spec", async (period) => {
    const { s } = withKeys("Key");
    await s.given({ enableKeyRotation: true, ...period });
    await s.edit({ enableKeyRotation: false }, 2 * PAST_A_POLL);
    expect([s.conditions, s.operations]).toMatchObject([READY, ["DisableKeyRotation"]]);
  });

  test.each([{ KeySpec: "HMAC_256" }, { Origin: "AWS_CLOUDHSM" }, { Origin: "EXTERNAL" }])(
    "need not be readable: %j",
    async (type) => {
      const { s } = withKeys("Key", keyWith("old", type));
      await s.apply({ enableKeyRotation: false }, named("old"));
      expect([s.conditions, s.writes]).toMatchObject([READY, []]);
    },
  );
});

describe("a policy", () => {
  test.each([
    ["CreateKey", "Policy contains a statement with one or more invalid principals.", "ReconcileSuccess"],
    ["PutKeyPolicy", "Policy contains a statement with one or more invalid principals.", "ReconcileSuccess"],
    ["PutKeyPolicy", "The new key policy will not allow you to update it.", "ReconcileError"],
  ])("that %s refuses with '%s' gives %s at first", async (operation, message, reason) => {
    const { s, keys } = withKeys("Key");
    if (operation !== "CreateKey") await s.given({ policy: policy("old") });
    const accept = s.script[operation]!;
    s.script[operation] = () => {
      throw refusal("MalformedPolicyDocumentException", message);
    };
    await (operation === "CreateKey"
      ? s.apply({ policy: policy("new") }, {}, 20_000)
      : s.edit({ policy: policy("new") }, 20_000));
    expect(s.conditions.Synced).toContain(reason);
    s.script[operation] = accept;
    await s.wait(PAST_A_POLL);
    expect([s.conditions, Object.values(keys).map((key) => key.Policy)]).toMatchObject([READY, [policy("new")]]);
  });

  test("is sent without its byte order mark, and with the lockout check unless that is waived", async () => {
    const { s } = withKeys("Key");
    await s.apply({ policy: `\uFEFF${policy("one")}\n` });
    await s.edit({ policy: `\uFEFF${policy("two")}`, bypassPolicyLockoutSafetyCheck: true });
    const sent = s.writes.flatMap((write) => write.CreateKey ?? write.PutKeyPolicy ?? []);
    expect(sent.map((input) => [input.Policy, input.BypassPolicyLockoutSafetyCheck])).toEqual([
      [policy("one"), undefined],
      [policy("two"), true],
    ]);
  });
});

describe("a key of another kind is not taken", () => {
  test.each([
    ["Key", replicaOf(arnOf("mrk-1", "eu-west-1")), "ReplicaKey"],
    ["ExternalKey", {}, "Key"],
    ["ReplicaKey", { MultiRegionConfiguration: { MultiRegionKeyType: "PRIMARY" } }, "Key"],
  ])("by a %s", async (kind, type, right) => {
    const { s } = withKeys(kind, keyWith("mrk-1", type));
    await s.apply({ description: "mine" }, named("mrk-1"));
    expect([s.conditions.Synced, s.writes]).toEqual([saying(`is for the kind ${right}, not ${kind}`), []]);
  });
});

describe("a replica", () => {
  const primaryKeyArn = arnOf("mrk-1", "eu-west-1");

  test.each([
    ["Enabled", "mrk-1"],
    ["PendingDeletion", "cancel-key-deletion"],
  ])("that the region already has, %s, is left alone", async (KeyState, advice) => {
    const { s } = withKeys("ReplicaKey", keyWith("mrk-1", { KeyState, ...replicaOf(primaryKeyArn) }));
    await s.apply({ primaryKeyArn });
    expect([s.conditions.Synced, s.writes]).toEqual([saying(advice), []]);
  });

  test.each(["mrk-1", arnOf("1234abcd"), "arn:aws:kms:evil.example/:111111111111:key/mrk-1"])(
    "of %s is refused",
    async (arn) => {
      const { s } = withKeys("ReplicaKey");
      await s.apply({ primaryKeyArn: arn });
      expect([s.conditions.Synced, s.writes]).toEqual([saying("primaryKeyArn must be the ARN"), []]);
    },
  );
});

describe("key material", () => {
  const material = Buffer.from(Array.from({ length: 32 }, (_, at) => 255 - at));
  const spec = { keyMaterialBase64SecretRef: secretRef("material") };
  function external(text = `${material.toString("base64")}\n`) {
    const made = withKeys("ExternalKey");
    made.s.putSecret({ name: "input" }, { material: text });
    return made;
  }

  test("is imported as given, once, and shows in no object or event", async () => {
    const { s, keys } = external();
    await s.apply({ ...spec, enabled: false, validTo: "2099-01-01T01:00:00+01:00" }, {}, 2 * PAST_A_POLL);
    expect(s.operations).toEqual(["CreateKey", "ImportKeyMaterial", "DisableKey", "UntagResource"]);
    expect(keys.made1).toMatchObject({ material: material.toString("hex"), ValidTo: new Date("2099-01-01T00:00:00Z") });
    expect(s.conditions).toEqual({ ...READY, LastAsyncOperation: "Success" });
    expect(JSON.stringify([s.peek(s.key), s.store.events, s.writes])).not.toContain(material.toString("base64"));
  });

  test.each([
    ["not base64!", {}, "is not base64"],
    [undefined, { validTo: "2099-01-01" }, "is not a time"],
  ])("%j with %j makes no key", async (text, more, message) => {
    const { s } = external(text);
    await s.apply({ ...spec, ...more });
    expect([s.conditions.Synced, s.writes]).toEqual([saying(message), []]);
  });

  test("may come later than the key", async () => {
    const { s } = external();
    await s.given({ enabled: true });
    expect(s.conditions).toMatchObject({ ...READY, Warning: saying("the key has no key material") });
    await s.edit(spec);
    expect([s.operations, s.conditions.Warning, s.status.enabled]).toEqual([["ImportKeyMaterial"], undefined, true]);
  });

  test("that is edited in its Secret is refused by KMS, and the key goes on working", async () => {
    const { s, keys } = external();
    await s.given(spec);
    s.putSecret({ name: "input" }, { material: Buffer.alloc(32).toString("base64") });
    await s.wait(PAST_A_POLL);
    expect(s.conditions).toMatchObject({ Ready: "Available", Synced: saying("IncorrectKeyMaterialException") });
    expect(keys.made1.material).toBe(material.toString("hex"));
  });

  test("that somebody deletes stays out until an edit asks for it", async () => {
    const { s, keys } = external();
    await s.given({ ...spec, validTo: "2099-01-01T00:00:00Z" });
    const shutOff = async () => {
      Object.assign(keys.made1, { KeyState: "PendingImport", ValidTo: undefined });
      s.writes = [];
      await s.wait(PAST_A_POLL);
      expect([s.conditions.Ready, s.writes]).toEqual([saying("has no key material"), []]);
    };
    await shutOff();
    await s.edit({ validTo: "2099-06-01T00:00:00Z" });
    expect([s.conditions, s.operations]).toMatchObject([READY, ["ImportKeyMaterial"]]);
    await shutOff();
    await s.edit({ keyMaterialBase64SecretRef: null });
    await s.edit(spec);
    expect([s.conditions, s.operations]).toMatchObject([READY, ["ImportKeyMaterial"]]);
  });

  test("is imported again without an expiry when validTo is removed", async () => {
    const { s } = external();
    await s.given({ ...spec, validTo: "2099-01-01T00:00:00Z" });
    await s.edit({ validTo: null });
    expect(s.writes).toMatchObject([{ ImportKeyMaterial: { ExpirationModel: "KEY_MATERIAL_DOES_NOT_EXPIRE" } }]);
  });

  test("that is imported again keeps an expiry which the spec never named", async () => {
    const ValidTo = new Date("2099-01-01T00:00:00Z");
    const { s, keys } = withKeys("ExternalKey", keyWith("old", { Origin: "EXTERNAL", ValidTo }));
    s.putSecret({ name: "input" }, { material: material.toString("base64") });
    await s.given({}, named("old"));
    await s.edit(spec);
    expect([s.operations, keys.old.ValidTo]).toEqual([["ImportKeyMaterial"], ValidTo]);
  });

  test("takes no expiry from a time without a zone", async () => {
    const ValidTo = new Date("2099-01-01T00:00:00Z");
    const { s } = external();
    await s.given({ ...spec, validTo: ValidTo.toISOString() });
    await s.edit({ validTo: "2099-06-01T00:00:00" });
    expect([s.conditions.Synced, s.writes]).toEqual([saying("is not a time"), []]);
  });
});
