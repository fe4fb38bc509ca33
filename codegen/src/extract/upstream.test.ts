import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { upstreamFacts, upstreamPlurals } from "./upstream.ts";

const checkout = mkdtempSync(join(tmpdir(), "hawser-upstream-"));
afterAll(() => rmSync(checkout, { recursive: true }));

function write(path: string, text: string) {
  mkdirSync(dirname(join(checkout, path)), { recursive: true });
  // As git checks it out on Windows.
  writeFileSync(join(checkout, path), text.replaceAll("\n", "\r\n"));
}

const text = { type: "string", description: "Prose." };
const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });
const link = object({ name: text });
const ids = { type: "array", items: text, "x-kubernetes-list-type": "set" };
const settings = {
  size: { type: "number" },
  lid: object({ keyArn: text, keyArnRef: link, keyArnSelector: link }),
  pinSecretRef: object({ name: text, key: text }),
};
const schema = object({
  spec: object(
    {
      forProvider: object({ ...settings, shelfIds: ids, shelfRefs: link, shelfSelector: link }),
      initProvider: object(settings),
    },
    { "x-kubernetes-validations": [{ message: "spec.forProvider.size is a required parameter" }] },
  ),
  status: object({
    atProvider: object({ size: settings.size, tagsAll: { type: "object", additionalProperties: text } }),
  }),
});
const crd = (versions: [string, boolean, boolean][]) =>
  stringify({
    spec: {
      names: { kind: "Box", plural: "boxen" },
      versions: versions.map(([name, served, storage]) => ({
        name,
        served,
        storage,
        schema: { openAPIV3Schema: schema },
      })),
    },
  });

write(
  "package/crds/store.aws.upbound.io_boxen.yaml",
  crd([
    ["v1alpha1", false, false],
    ["v1beta1", true, true],
    ["v1beta2", true, false],
  ]),
);
write("package/crds/store.aws.m.upbound.io_boxen.yaml", crd([["v1beta1", true, true]]));
write(
  "apis/cluster/store/v1beta2/zz_box_types.go",
  `type BoxParameters_2 struct {
	Lid *LidParameters 'json:"lid,omitempty"'

	// +crossplane:generate:reference:type=Shelf
	// +crossplane:generate:reference:extractor=example.com/config.Odd()
	// +crossplane:generate:reference:refFieldName=ShelfRefs
	// +crossplane:generate:reference:selectorFieldName=ShelfSelector
	ShelfIds []*string 'json:"shelfIds,omitempty"'
	ShelfRefs []v1.Reference 'json:"shelfRefs,omitempty"'
	ShelfSelector *v1.Selector 'json:"shelfSelector,omitempty"'
}
type LidParameters struct {
	// +crossplane:generate:reference:type=example.com/apis/cluster/kms/v1beta1.Key
	// +crossplane:generate:reference:extractor=example.com/resource.ExtractParamPath("key_arn",true)
	KeyArn *string 'json:"keyArn,omitempty"'
	KeyArnRef *v1.Reference 'json:"keyArnRef,omitempty"'
	KeyArnSelector *v1.Selector 'json:"keyArnSelector,omitempty"'
}
type BoxSpec struct {
	ForProvider BoxParameters_2 'json:"forProvider"'
}
`.replaceAll("'", "`"),
);
write(
  "apis/cluster/store/v1beta2/zz_box_terraformed.go",
  `func (mg *Box) GetTerraformResourceType() string {
	return "aws_store_box"
}
func (tr *Box) GetConnectionDetailsMapping() map[string]string {
	return map[string]string{"pin": "pinSecretRef", "door_code": "status.atProvider.doorCode"}
}
`,
);

test("a kind's facts come from its CRDs and its Go types, with no prose", () => {
  expect(upstreamFacts(checkout, "store").kinds).toEqual({
    Box: {
      terraform: "aws_store_box",
      plural: "boxen",
      versions: ["v1beta1", "v1beta2"],
      storedVersion: "v1beta1",
      namespacedVersion: "v1beta1",
      fields: {
        doorCode: { type: "string", sensitive: true },
        lid: { type: "block", single: true, spec: true, init: true },
        "lid.keyArn": { type: "string", spec: true, init: true },
        pin: { type: "string", sensitive: true, spec: true, init: true },
        shelfIds: { type: "string", many: "set", spec: true },
        size: { type: "number", required: true, spec: true, init: true, status: true },
        tagsAll: { type: "map", status: true },
      },
      references: {
        "lid.keyArn": {
          target: "kms/Key",
          ref: "keyArnRef",
          selector: "keyArnSelector",
          from: "status.atProvider.keyArn",
        },
        shelfIds: { target: "store/Shelf", ref: "shelfRefs", selector: "shelfSelector", extractor: "Odd" },
      },
    },
  });
});

test("a sparse checkout takes no plural away", () => {
  expect(upstreamPlurals(checkout, { "kms/Key": "keys" }).plurals).toEqual({ "kms/Key": "keys", "store/Box": "boxen" });
});

test("a wrong folder or family is named", () => {
  expect(() => upstreamFacts(join(checkout, "apis"), "store")).toThrow("is no checkout of provider-upjet-aws");
  expect(() => upstreamFacts(checkout, "stores")).toThrow("has no family stores");
});
