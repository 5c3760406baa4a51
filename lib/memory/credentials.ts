import { findProjectSecrets } from "../secrets/filter.ts";
import type { Settings } from "../workspace/settings.ts";

/** One problem for each credential in a text, naming its line and not its value. */
export async function secretProblems(
  settings: Settings,
  text: string,
  firstLine = 1,
): Promise<string[]> {
  return (await findProjectSecrets(settings, text)).map(({ line, kind }) =>
    `line ${firstLine + line - 1} holds a credential (${kind}); say where it is kept instead`
  );
}
