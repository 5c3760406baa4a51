/** What hosts call. It prints only what the host's contract allows, and never fails. */
import { isSettled, projectAround } from "../lib/handoff/project.ts";
import { isProbing } from "../lib/handoff/switches.ts";
import type { HookEvent, HookReply, Host, Moment, Registration } from "../lib/hosts/host.ts";
import { parseObject } from "../lib/hosts/json.ts";
import { hostNamed } from "../lib/hosts/mod.ts";
import { before, OutOfTime } from "../lib/workspace/deadline.ts";
import { narrowPrograms } from "../lib/workspace/programs.ts";
import { readStdin } from "../lib/workspace/read.ts";
import type { Workspace } from "../lib/workspace/workspace.ts";
import { writeAll } from "../lib/workspace/write.ts";
import type { Handler } from "./call.ts";
import tool from "./tool.ts";

const HANDLERS: Record<Moment, () => Promise<{ default: Handler }>> = {
  start: () => import("./start.ts"),
  index: () => import("./index.ts"),
  prompt: () => import("./prompt.ts"),
  // The most frequent hook, so it is part of this module.
  tool: () => Promise.resolve({ default: tool }),
  stop: () => import("./stop.ts"),
  capture: () => import("./capture.ts"),
};

/** The project that an event is about; null where hooks do nothing. */
async function locate(host: Host, event: HookEvent, moment: Moment): Promise<Workspace | null> {
  const project = projectAround(event.cwd);
  if (project && isSettled(project) || moment === "tool") return project;
  const { repositoryInside } = await import("../lib/handoff/container.ts");
  return await repositoryInside(host, event, moment === "start") ?? project;
}

async function answer(host: Host, hook: Registration): Promise<HookReply | null> {
  const payload = parseObject(Deno.stdin.isTerminal() ? "" : readStdin());
  const event = host.parse(hook.event, payload);
  const run = { host: host.name, event: hook.name, at: Date.now(), folder: event?.cwd ?? "" };
  const health = () => import("../lib/handoff/health.ts");
  let reply: HookReply | null = null;
  let workspace: Workspace | null = null;
  try {
    workspace = event && await locate(host, event, hook.moment);
    if (workspace) run.folder = workspace.root;
    if ((workspace || !event) && isProbing()) {
      await (await import("./probe.ts")).keepPayload(run, payload, workspace);
    }
    if (!event || !workspace) return null;
    const work = (await HANDLERS[hook.moment]()).default({ host, event, workspace });
    // It gives up shortly before the host would.
    reply = await before(
      hook.moment === "tool" ? undefined : hook.timeoutSeconds * 1000 - 500,
      work,
    );
    if (hook.moment !== "tool") (await health()).recordHeartbeat(run);
  } catch (error) {
    (await health()).recordFailure(run, error);
    if (hook.moment === "start" && !reply) {
      const { failedStart } = await import("./start.ts");
      reply = await failedStart(host, error instanceof OutOfTime ? null : workspace);
    }
  }
  return reply;
}

/** A plugin's hook leaves the event to the one that `quipu init` registered, if there is one. */
async function answerAsPlugin(host: Host, hook: Registration): Promise<HookReply | null> {
  // Steering says each thing once anyway, and most calls pass sooner than this could be checked.
  if (hook.moment === "tool") return await answer(host, hook);
  const { isRegistered, upgradeNotice } = await import("../lib/setup/plugin_hook.ts");
  if (!await isRegistered(host.name, hook.name)) return await answer(host, hook);
  readStdin();
  const text = hook.moment === "start" && upgradeNotice();
  return text ? { kind: "context", text } : null;
}

/** Answers one hook. `name` is the host's word for the event, and the payload is on stdin. */
export async function runHook(hostName: string, name: string, fromPlugin = false): Promise<void> {
  narrowPrograms();
  const host = hostNamed(hostName);
  const hook = host?.hooks.find((registered) => registered.name === name);
  // Work that was given up for lack of time may still fail later.
  addEventListener("unhandledrejection", (rejection) => rejection.preventDefault());
  try {
    const respond = fromPlugin ? answerAsPlugin : answer;
    const reply = host && hook ? await respond(host, hook).catch(() => null) : null;
    const output = host?.reply(hook?.event ?? name, reply);
    if (output) writeAll(Deno.stdout, `${JSON.stringify(output)}\n`);
  } catch { /* The host has closed the pipe. */ }
}
