import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

/** Numbers in [0, 1) that follow from the seed alone. */
export function seededRandom(seed: number): () => number {
  let counter = scramble(seed);
  return () => scramble((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

const real = { random: Math.random, randomBytes: crypto.randomBytes, randomInt: crypto.randomInt };
let draw: (() => number) | undefined;
let diverted = false;

/** Seeds Math.random, and the tokens and passwords that come from node:crypto. Returns what undoes it. */
export function seedRandomness(seed: number): () => void {
  if (!diverted) divertCrypto();
  Math.random = seededRandom(seed);
  // A stream of its own, so that one more event or token shifts no jitter.
  draw = seededRandom(~seed);
  return () => {
    Math.random = real.random;
    draw = undefined;
  };
}

/** Once for the process, since updating the bindings of built-in modules costs more than a whole history. */
function divertCrypto(): void {
  diverted = true;
  Object.assign(crypto, {
    randomBytes(...args: [number, ...unknown[]]) {
      if (!draw || args.length > 1) return Reflect.apply(real.randomBytes, crypto, args);
      const bytes = Buffer.allocUnsafe(args[0]);
      for (let at = 0; at < bytes.length; at++) bytes[at] = draw() * 256;
      return bytes;
    },
    randomInt: (...args: [number, ...unknown[]]) =>
      draw && args.length < 2 ? Math.floor(draw() * args[0]) : Reflect.apply(real.randomInt, crypto, args),
  });
  syncBuiltinESMExports();
}
