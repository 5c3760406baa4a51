/** The most memory that a worker's parser may take. */
export const PARSER_MEMORY = 1024 * 1024 * 1024;

/** The time that a text may take to parse: about ten times what real code of its length needs. */
export function timeLimitMs(length: number): number {
  return 5000 + Math.ceil(length / 200);
}
