export interface Row {
  measure: string;
  figure: number;
  /** The most that the figure may be. */
  target: number;
  unit: string;
  detail: string;
  met: boolean;
}

export const rounded = (value: number) => Number(value.toPrecision(value < 1000 ? 3 : 5)).toLocaleString("en-US");

export function row(measure: string, figure: number, target: number, unit: string, detail = ""): Row {
  return { measure, figure, target, unit, detail, met: Number.isFinite(figure) && figure <= target };
}

export const listed = (counts: Record<string, number>) =>
  Object.entries(counts)
    .map(([name, count]) => `${name} ${rounded(count)}`)
    .join(", ");
