import { setEnabled } from "../../lib/handoff/switches.ts";
import { findWorkspace } from "../../lib/workspace/workspace.ts";
import { type Command, defineCommand } from "../command.ts";
import { report } from "../output.ts";

/** The command `enable` or `disable`. */
export function switchCommand(enabled: boolean): Command {
  const state = enabled ? "on" : "off";
  return defineCommand({
    brief: `Turn steering and the usage lines ${state}, for you in this project`,
    details: "No tracked file changes. The handoff and the commands work either way.",
    examples: [`quipu ${enabled ? "enable" : "disable"}`],
    run(flags): void {
      const workspace = findWorkspace(flags.directory);
      setEnabled(workspace, enabled);
      report(
        flags,
        { enabled },
        () => `steering and the usage lines are ${state} in ${workspace.root}`,
      );
    },
  });
}
