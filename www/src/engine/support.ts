import { platform } from "#platform";
import { AnvayaError } from "./errors.ts";

/** `(module (func (result v128) (i8x16.splat (i32.const 0))))` */
// biome-ignore format: a section a line
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 5, 1, 96, 0, 1, 123,
  3, 2, 1, 0,
  10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** The same, with `i32x4.relaxed_dot_i8x16_i7x16_add_s` of three such vectors. */
// biome-ignore format: a section a line
const RELAXED_SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 5, 1, 96, 0, 1, 123,
  3, 2, 1, 0,
  10, 19, 1, 17, 0, 65, 0, 253, 15, 65, 0, 253, 15, 65, 0, 253, 15, 253, 147, 2, 11,
];

export function hasRelaxedSimd(): boolean {
  return WebAssembly.validate(new Uint8Array(RELAXED_SIMD_MODULE));
}

/** Throws unless the browser has all that the engine needs, before anything is downloaded. */
export function checkSupport(): void {
  const needs = {
    "WebAssembly SIMD": globalThis.WebAssembly?.validate(new Uint8Array(SIMD_MODULE)),
    DecompressionStream: globalThis.DecompressionStream,
    ...platform.needs(),
  };
  for (const [name, present] of Object.entries(needs)) {
    if (present) continue;
    const wayOut = "use Chrome, Edge, Firefox or Safari of mid-2023 or later";
    throw new AnvayaError("unsupported", `this browser lacks ${name}, or has it turned off: ${wayOut}`);
  }
}
