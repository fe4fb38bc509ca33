import type { Draft as RecipeDraft } from "@hawser/binding";
import { ANNOTATIONS, asFields, asText, type Fields } from "@hawser/runtime";
import { describePath, type FieldPath, type Manifest, type Problem } from "../manifests/manifest.ts";

export interface ConvertOptions {
  namespace?: string;
  observeOnly?: boolean;
  new?: boolean;
}

export interface Remark extends Problem {
  /** All but a note ask the user to resolve something. */
  level: "not carried" | "held" | "invalid" | "DANGER" | "note";
  /** The source's kind and name. */
  subject: string;
  /** The API group, if all that it says is that Hawser converts nothing of it. Such remarks are printed as one. */
  otherFamily?: string;
}

/** One object on its way to Hawser's API. No remark quotes a value, which may be a password. */
export class Draft implements RecipeDraft {
  readonly manifest: Manifest;
  readonly options: ConvertOptions;
  /** It is a base in a Composition, from which Crossplane makes objects. */
  readonly isBase: boolean;
  readonly remarks: Remark[] = [];
  /** Copies of the source's, which a recipe may rearrange before the fields are carried over. */
  readonly spec: Fields;
  readonly forProvider: Fields;
  readonly atProvider: Fields;
  externalName: string | undefined;
  /** More objects, for settings that are kinds of their own in Hawser. */
  readonly companions: { kind: string; externalName: string | undefined; forProvider: Fields }[] = [];

  constructor(manifest: Manifest, options: ConvertOptions, isBase = false) {
    this.isBase = isBase;
    this.manifest = manifest;
    this.options = options;
    const { spec, status, metadata } = manifest.object;
    this.spec = structuredClone(asFields(spec));
    this.forProvider = this.spec.forProvider = asFields(this.spec.forProvider);
    this.atProvider = asFields(asFields(status).atProvider);
    this.externalName = asText(asFields(metadata.annotations)["crossplane.io/external-name"]);
  }

  get name(): string {
    return this.manifest.object.metadata.name;
  }

  /** Absent where the cluster generates the name: nothing may be named after a made-up one. */
  get givenName(): string | undefined {
    return this.manifest.generatedName ? undefined : this.name;
  }

  get isHeld(): boolean {
    return this.remarks.some(({ level }) => level === "held");
  }

  /** Removes a field of `forProvider`, for a recipe that carries it in some other way. */
  take(field: string): unknown {
    const value = this.forProvider[field];
    Reflect.deleteProperty(this.forProvider, field);
    return value ?? undefined;
  }

  lose(path: FieldPath, reason: string): void {
    this.remark("not carried", path, `${describePath(path)}: ${reason}`);
  }

  note(path: FieldPath, message: string): void {
    this.remark("note", path, message);
  }

  /** Makes the object observe-only, since it could otherwise create or change the wrong resource. */
  hold(path: FieldPath, reason: string): void {
    this.remark("held", path, `it only observes, because ${reason}`);
  }

  holdUnnamed(): void {
    this.hold(
      ["metadata", "annotations", ANNOTATIONS.externalName],
      "it has no external name and would create a second resource. Convert the object from `kubectl get -o yaml`, " +
        "or pass --new if the resource does not exist yet",
    );
  }

  remark(level: Remark["level"], path: FieldPath, message: string, otherFamily?: string): void {
    const { file, object } = this.manifest;
    this.remarks.push({
      level,
      file,
      line: this.manifest.lineOf(path),
      subject: `${object.kind} ${this.name}`,
      message,
      ...(otherFamily !== undefined && { otherFamily }),
    });
  }
}
