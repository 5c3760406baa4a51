/** Every word that code may put beside a name with only a space between. */
const KEYWORDS = `(?:${
  `abstract accessor as async await case class const declare default delete do else enum export
  extends function get implements import in instanceof interface let module namespace of override
  private protected public readonly return satisfies set static throw type typeof using var void
  yield`.split(/\s+/).join("|")
})`;

/** Passes over `new name`, `name.member`, `object.name` unless it is assigned, and sentences. */
export function declares(name: string, asContainer: boolean): RegExp {
  // An unnamed export is defined by the keyword itself.
  if (name === "default") return /default/;
  const word = `${name}(?![\\w$])(?<![\\w$]${name})`;
  const afterWord = `(?<=[ '"\`](?!${KEYWORDS} )[A-Za-z]{1,30} \`?${name})`;
  const beforeWord = ` (?!${KEYWORDS}\\b)\\w`;
  const member = `(?<=[^.]\\.${name})(?!\\s*[=/])|\\.`;
  return new RegExp(asContainer ? word : `${word}(?!${afterWord}|${beforeWord}|${member})`);
}
