/**
 * Compiling a query takes longer than all else in a first parse, so the bundle carries each one
 * compiled: a copy of its bytes in the runtime's memory, with the places of its pointers. An image
 * is 32-bit words: the number of tag patterns, the place of the grammar's address, the number of
 * pointers, their places, and then the query.
 */
import { type Language as Syntax, Query } from "web-tree-sitter";
import type { Runtime } from "./runtime.ts";

/** The patterns of a language's `tags.scm` files, then those of its `scopes.scm` files. */
export interface CompiledQuery {
  query: Query;
  /** How many of the patterns are from `tags.scm`. */
  tagPatterns: number;
}

/** Where a grammar or a query lies in the runtime's memory. */
export function addressOf(object: Syntax | Query): number {
  return (object as unknown as [number])[0];
}

/** The asset that holds a language's image. Only a bundle has it. */
export function imagePath(language: string): string {
  return `lib/code/languages/${language}/query.image`;
}

/** The query that an image holds. */
export function loadImage(runtime: Runtime, syntax: Syntax, image: Uint8Array): CompiledQuery {
  const words = new Uint32Array(image.buffer, image.byteOffset, image.length / 4);
  const [tagPatterns = 0, syntaxAt = 0, pointers = 0] = words;
  const body = words.subarray(3 + pointers);
  const address = runtime._malloc(body.byteLength);
  const loaded = new Uint32Array(runtime.wasmMemory.buffer, address, body.length);
  loaded.set(body);
  for (const at of words.subarray(3, 3 + pointers)) loaded[at]! += address;
  loaded[syntaxAt] = addressOf(syntax);

  const compile = runtime._ts_query_new;
  runtime._ts_query_new = () => address;
  try {
    return { query: new Query(syntax, ""), tagPatterns };
  } finally {
    runtime._ts_query_new = compile;
  }
}
