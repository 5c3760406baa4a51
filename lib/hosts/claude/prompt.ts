const OPENINGS = [
  ...["<command-", "<local-command-", "<bash-", "<task-notification", "<system-reminder"],
  "[Request interrupted",
];

/** What the user typed; "" for a message that Claude Code wrote in the user's place. */
export function typedPrompt(text: string): string {
  const prompt = text.trim();
  return OPENINGS.some((opening) => prompt.startsWith(opening)) ? "" : prompt;
}
