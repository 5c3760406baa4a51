import { resolve } from "pathe";

/** The top of the source tree. */
export const ROOT: string = resolve(import.meta.dirname!, "../..");

/** Where builds go. */
export const DIST = `${ROOT}/dist`;

/** The bundle: one folder of JavaScript, entered at `main.js`. */
export const BUNDLE = `${DIST}/js`;
