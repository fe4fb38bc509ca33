import type { Found } from "@hawser/binding";
import type { AwsStandIn } from "@hawser/sandbox";
import { overTheWire } from "../driver/cloud.ts";
import { Driver } from "../driver/driver.ts";
import { itemsOf, Scene, type Spec } from "../driver/scene.ts";
import type { Example } from "../support/examples.ts";

/** An example's subject, not yet created, in an account of its own that has what it needs. */
export class Subject {
  readonly driver: Driver;
  readonly #aws: AwsStandIn;
  readonly #scene: Scene;

  private constructor(aws: AwsStandIn, example: Example) {
    this.#aws = aws;
    this.#scene = new Scene(example, overTheWire(aws).open(example.family.name));
    this.driver = new Driver(this.#scene, itemsOf(example.family.name, [example.subject])[0]!);
  }

  static async open(aws: AwsStandIn, example: Example, more: object[] = []) {
    const subject = new Subject(aws, example);
    await subject.#scene.make(itemsOf(example.family.name, [...example.needs, ...more])).catch((error: unknown) => {
      subject.close();
      throw error;
    });
    return subject;
  }

  get writes() {
    return this.#scene.tenancy.calls().filter(({ mutating }) => mutating);
  }

  /** What AWS has for a top-level field, with a pending change counted. */
  liveValue(name: string): unknown {
    return (this.driver.observed as Found).have[name];
  }

  /** Resolves to whether that wrote to AWS, and to what Hawser said. */
  async apply(spec: Spec) {
    const before = this.writes.length;
    const { problems, warnings, remarks } = await this.driver.apply(spec);
    return { sent: this.writes.length > before, said: [...problems, ...warnings], remarks };
  }

  /** The requests since `from`, with all that differs between two accounts or two lives blanked out. */
  requests(from: number, given: Spec) {
    const { account } = this.#scene.tenancy;
    const resolved = JSON.stringify(this.#scene.resolved(this.driver.item, given));
    const { id = "no id", place = {} } = this.driver.observed ?? {};
    const text = JSON.stringify(this.writes.slice(from).map(({ operation, input }) => [operation, input]));
    return [id, ...Object.values(place), ...this.#aws.inventory({ account }).map((each) => each.id), account]
      .filter((each) => each !== "" && !resolved.includes(`"${each}"`))
      .reduce((blanked, each) => blanked.replaceAll(each, "*"), text)
      .replace(/[0-9a-f]{26,32}/g, "*");
  }

  close() {
    this.#scene.close();
  }
}
