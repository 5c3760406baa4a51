import { bash } from "./bash/mod.ts";
import { csharp } from "./csharp/mod.ts";
import { dart } from "./dart/mod.ts";
import { elixir } from "./elixir/mod.ts";
import { haskell } from "./haskell/mod.ts";
import { hcl } from "./hcl/mod.ts";
import { julia } from "./julia/mod.ts";
import { kotlin } from "./kotlin/mod.ts";
import type { Language } from "./language.ts";
import { lua } from "./lua/mod.ts";
import { markdown } from "./markdown/mod.ts";
import { objc } from "./objc/mod.ts";
import { ocaml } from "./ocaml/mod.ts";
import { ocamlInterface } from "./ocaml_interface/mod.ts";
import { php } from "./php/mod.ts";
import { powershell } from "./powershell/mod.ts";
import { ruby } from "./ruby/mod.ts";
import { scala } from "./scala/mod.ts";
import { solidity } from "./solidity/mod.ts";
import { svelte } from "./svelte/mod.ts";
import { swift } from "./swift/mod.ts";
import { vue } from "./vue/mod.ts";
import { zig } from "./zig/mod.ts";

/** The languages beyond those that `mod.ts` lists itself. */
export const FURTHER_LANGUAGES: Language[] = [
  bash,
  csharp,
  dart,
  elixir,
  haskell,
  hcl,
  julia,
  kotlin,
  lua,
  markdown,
  objc,
  ocaml,
  ocamlInterface,
  php,
  powershell,
  ruby,
  scala,
  solidity,
  svelte,
  swift,
  vue,
  zig,
];
