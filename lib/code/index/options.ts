/** How an index is opened. */
export interface IndexOptions {
  /** A `performance.now()` time. Work that would pass it throws `OutOfTime`. */
  deadline?: number;
  /** Throws the cache away first. */
  force?: boolean;
  /** Hears how far long work has come. */
  onProgress?: (label: string, done: number, total: number) => void;
}
