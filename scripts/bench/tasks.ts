/** Look-ups that an agent makes, by the name of the repository's folder. */

/** One look-up, as quipu and as a skilled user of ripgrep would make it. */
export interface Task {
  quipu: string[];
  /** Arguments after `rg -n`. For a fetch they find the defining lines, which are then read. */
  rg: string[];
  /** For refs, what a right answer holds. Fetches and outlines are checked against `rg`'s lines. */
  expect?: string[];
}

const JS_DEFINITION = String
  .raw`^\s*(?:(?:async|static|get|set) )*(?:function \w+|(?!if|for|while|switch|catch|return|function)\w+) ?\(.*\) \{$`;

const fetch = (addresses: string, ...rg: string[]): Task => ({
  quipu: ["fetch", ...addresses.split(" ")],
  rg,
});
const outline = (paths: string, pattern: string): Task => ({
  quipu: ["explore", ...paths.split(" ")],
  rg: ["-P", pattern, ...paths.split(" ")],
});
const refs = (address: string, pattern: string, ...expect: string[]): Task => ({
  quipu: ["refs", address],
  rg: [pattern, "."],
  expect,
});

/** codemunch's fifteen tasks on JavaScript, and as many on Python, Go and Java. */
export const TASKS: Record<string, Task[]> = {
  cors: [
    fetch("isOriginAllowed configureOrigin", "function (isOriginAllowed|configureOrigin)\\b", "."),
    fetch("applyHeaders cors", "function (applyHeaders|cors)\\(", "."),
    refs("configureOrigin", "\\bconfigureOrigin\\b", "lib/index.js", "cors"),
    outline("test", "^\\s*(describe|it)\\("),
    outline("lib", "^\\s*function \\w+"),
  ],
  koa: [
    outline("lib", JS_DEFINITION),
    fetch("Application.use", "^\\s*use \\(", "lib"),
    fetch("request.hostname response.body", "^\\s*(get hostname|[gs]et body) \\(", "lib"),
    fetch(
      "Application.callback Application.handleRequest",
      "^\\s*(callback|handleRequest) \\(",
      "lib",
    ),
    refs("ctx.throw", "ctx\\.throw\\b", "__tests__/context/throw.test.js"),
  ],
  fastify: [
    outline("lib", "^(async )?function \\w+|^\\w+\\.prototype\\.\\w+ = function"),
    fetch("Reply.send", "Reply.prototype.send =", "lib"),
    fetch("prepareRoute", "function prepareRoute", "lib"),
    refs(
      "Reply.send",
      "\\.send\\(",
      "lib/handle-request.js",
      "lib/wrap-thenable.js",
      "lib/error-handler.js",
    ),
    outline("lib/errors.js lib/error-handler.js", "^(async )?function \\w+|^  FST_\\w+:"),
  ],
  sqlalchemy: [
    fetch("Session.commit", "^    def commit\\(self\\)", "lib/sqlalchemy/orm/session.py"),
    fetch("make_url _parse_url", "^def (make_url|_parse_url)\\(", "lib"),
    outline("lib/sqlalchemy/pool/impl.py", "^\\s*(def|class) "),
    refs(
      "QueuePool._inc_overflow",
      "\\b_inc_overflow\\b",
      "lib/sqlalchemy/pool/impl.py",
      "_do_get",
    ),
    refs(
      "make_url",
      "\\bmake_url\\b",
      "lib/sqlalchemy/engine/create.py",
      "lib/sqlalchemy/engine/mock.py",
    ),
  ],
  gin: [
    fetch("Context.Next Context.Abort", "^func \\(c \\*Context\\) (Next|Abort)\\(", "."),
    fetch("Engine.handleHTTPRequest", "^func .*\\) handleHTTPRequest\\(", "."),
    outline("routergroup.go", "^(func|type) "),
    outline("render/json.go", "^(func|type) "),
    refs(
      "Context.AbortWithStatus",
      "\\bAbortWithStatus\\b",
      "auth.go",
      "recovery.go",
      "context.go",
    ),
  ],
  gson: [
    fetch("GsonBuilder.create", "public Gson create\\(", "gson/src/main"),
    fetch(
      "JsonReader.nextString JsonReader.peek",
      "public \\w+ (nextString|peek)\\(",
      "gson/src/main/java/com/google/gson/stream",
    ),
    outline(
      "gson/src/main/java/com/google/gson/stream/JsonWriter.java",
      "^  (public|private|protected) .*\\) .*\\{$",
    ),
    refs("Excluder.excludeField", "\\bexcludeField\\b", "ReflectiveTypeAdapterFactory"),
    refs("JsonReader.setStrictness", "\\bsetStrictness\\b", "Gson.java", "JsonParser.java"),
  ],
};
