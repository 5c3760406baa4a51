/** A worker that can read quipu's own code and nothing else, and cannot write, spawn or connect. */
export class Sandbox<Request, Reply> {
  readonly #worker: Worker;
  #timer?: ReturnType<typeof setTimeout>;

  /** `script` is a file named `*_worker.ts` that calls {@link serve}. */
  constructor(script: URL) {
    const none = { write: false, run: false, net: false, env: false, sys: false, ffi: false };
    // The bundle is one folder; the source tree has its libraries a few folders up.
    const code = new URL(script.pathname.endsWith(".ts") ? "../.." : ".", import.meta.url);
    this.#worker = new Worker(script, {
      type: "module",
      deno: { permissions: { ...none, read: [code] } },
    });
  }

  /** The worker's reply, or null if it took longer than `timeoutMs`, which also ends the worker. */
  ask(request: Request, timeoutMs: number): Promise<Reply | null> {
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        this.close();
        resolve(null);
      };
      // If this thread was the busy one, the reply is already waiting, and gets its turn first.
      this.#timer = setTimeout(() => this.#timer = setTimeout(giveUp, 50), timeoutMs);
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(this.#timer);
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.reply);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        clearTimeout(this.#timer);
        reject(new Error(event.message));
      };
      this.#worker.postMessage(request);
    });
  }

  /** Ends the worker. A question still open gets no answer. */
  close(): void {
    clearTimeout(this.#timer);
    this.#worker.terminate();
  }
}

/** In a worker: answers each {@link Sandbox.ask} with `handle`. */
export function serve<Request, Reply>(handle: (request: Request) => Reply | Promise<Reply>): void {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  scope.onmessage = async ({ data }) => {
    try {
      scope.postMessage({ reply: await handle(data) });
    } catch (error) {
      scope.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}
