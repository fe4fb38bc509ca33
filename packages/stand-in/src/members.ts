/** Without the members that are undefined, so that spreading it overwrites only what was given. */
export function given<T extends object>(members: T): { [K in keyof T]?: Exclude<T[K], undefined> } {
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined)) as never;
}

export function pick<T extends object, K extends keyof T>(members: T, names: readonly K[]): Partial<Pick<T, K>> {
  return given(Object.fromEntries(names.map((name) => [name, members[name]]))) as never;
}

export function omit<T extends object, K extends keyof T>(members: T, names: readonly K[]): Omit<T, K> {
  return Object.fromEntries(Object.entries(members).filter(([name]) => !names.includes(name as K))) as never;
}

/** The SDK's types let even required members be undefined. The front has checked those before a mend runs. */
export type Checked<T, Required extends keyof T> = T & { [K in Required]-?: NonNullable<T[K]> };

/** For the part of an answer that moto always gives. */
export function fromMoto<T>(value: T | undefined): T {
  if (value === undefined) throw new Error("moto's answer lacks a member that the stand-in relies on.");
  return value;
}
