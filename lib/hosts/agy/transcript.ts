import type { Fact, Json } from "../host.ts";
import { number, object, objects, string } from "../json.ts";

/** An argument's text. The shorter of the two transcripts holds each one as JSON. */
function argument(value: unknown): string {
  const text = string(value);
  return /^".*"$/.test(text) ? string(JSON.parse(text)) : text;
}

/** Steps carry no call ids: a command's result is the next step of its type. */
const COMMAND = "";

function callFacts(call: Json, id: string): Fact[] {
  const args = object(call.args);
  if (call.name === "run_command") {
    const command = argument(args.CommandLine);
    const action = { kind: "command", command, folder: argument(args.Cwd) } as const;
    return [{ kind: "call", id: COMMAND, action }];
  }
  if (!/^(write_to_file|(multi_)?replace_file_content)$/.test(string(call.name))) return [];
  return [
    { kind: "call", id, action: { kind: "edit", path: argument(args.TargetFile) } },
    { kind: "result", id, exit: 0, output: "" },
  ];
}

function factsOf(step: Json): Fact[] {
  const text = string(step.content);
  if (step.type === "USER_INPUT") {
    const request = text.split("</USER_REQUEST>")[0]!.replace("<USER_REQUEST>", "");
    return [{ kind: "prompt", text: request.trim() }];
  }
  if (step.type === "PLANNER_RESPONSE") {
    const calls = objects(step.tool_calls)
      .flatMap((call, at) => callFacts(call, `${step.step_index}.${at}`));
    // The results of several commands in one step cannot be told apart, so none is given one.
    if (calls.filter((fact) => fact.kind === "call" && fact.id === COMMAND).length > 1) {
      calls.push({ kind: "result", id: COMMAND, exit: null, output: "" });
    }
    const cached = number(step.cache_read_tokens);
    const input = number(step.input_tokens) + cached;
    const id = `${step.created_at} ${step.step_index}`;
    const usage = { id, input, cached, output: number(step.output_tokens) };
    return [{ kind: "usage", usage }, { kind: "message", text }, ...calls];
  }
  if (step.type !== "RUN_COMMAND" && step.type !== "GENERIC") return [];
  const ending = text.match(/The command (?:completed successfully|\D{1,30}code:? (\d+))/);
  if (!ending) return [];
  const output = text.slice(ending.index! + ending[0].length).replace(/^\.?\s*Output:/, "");
  return [{ kind: "result", id: COMMAND, exit: Number(ending[1] ?? 0), output }];
}

/** The facts in one step of an Antigravity transcript. */
export function read(step: Json): { time: unknown; facts: Fact[] } {
  return { time: step.created_at, facts: factsOf(step) };
}
