/** What the user typed, without the context that Gemini CLI and its hooks put around it. */
export function typedPrompt(text: string): string {
  if (text.startsWith("<session_context>")) return "";
  return text.replace(/^(?:\s*<hook_context>[^]*?<\/hook_context>)+/, "")
    .split("<hook_context>")[0]!.trim();
}
