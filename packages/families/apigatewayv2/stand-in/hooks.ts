import type { Controls } from "@hawser/stand-in";

export interface Hooks {
  /** Makes API Gateway refuse a write to an API while another write to it awaits its answer. */
  setOverlappingWritesConflict(conflict: boolean, account?: string): void;
}

export default ({ setOptions }: Controls): Hooks => ({
  setOverlappingWritesConflict: (conflict, account) => setOptions({ overlappingWritesConflict: conflict }, account),
});
