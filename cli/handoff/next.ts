import { openScene } from "../../lib/handoff/capture.ts";
import { handoffWorkspace } from "../../lib/handoff/container.ts";
import { onBranch } from "../../lib/handoff/head.ts";
import { findNextSteps, type HostQuota, type NextSteps } from "../../lib/handoff/next.ts";
import { age, duration } from "../../lib/handoff/time.ts";
import { hostTitle } from "../../lib/hosts/mod.ts";
import { defineCommand } from "../command.ts";
import { bold, report } from "../output.ts";

function formatQuota({ host, limited_at, resets_at, used_percent }: HostQuota): string {
  const state = limited_at
    ? `hit its limit ${age(Date.parse(limited_at))}`
    : used_percent === null
    ? "no limit seen"
    : `${Math.round(used_percent)}% used`;
  const reset = resets_at
    ? `, resets in ${duration(Date.parse(resets_at) - Date.now())}`
    : limited_at && ", reset time unknown";
  return `${hostTitle(host)}: ${state}${reset ?? ""}`;
}

function formatNext({ use, hosts, branch, pending }: NextSteps): string {
  const none = hosts.length ? "every CLI here is at its limit" : "no agent CLI found on PATH";
  return [
    bold(use ? `next: run ${use} in this folder` : none),
    ...hosts.map(formatQuota),
    pending.length ? `pending ${onBranch(branch)}:` : `nothing pending ${onBranch(branch)}`,
    ...pending,
  ].join("\n");
}

export default defineCommand({
  brief: "Show which agent CLI has quota, when the others reset, and what is pending",
  examples: ["quipu next"],
  async run(flags): Promise<void> {
    report(
      flags,
      await findNextSteps(await openScene(await handoffWorkspace(flags.directory))),
      formatNext,
    );
  },
});
