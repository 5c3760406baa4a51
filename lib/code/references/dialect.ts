/** What a language tells the reference engine, beside its `scopes.scm`. */
import type { FileTree } from "./file_tree.ts";

/** A module or package of the repository. */
export interface Module {
  /** The files whose top level may declare `name`. */
  files(name: string): string[];
  /** The module below it of that name. */
  child?(name: string): Imported;
}

/** Where a module's name leads: to a module, out of the repository, or (null) nowhere known. */
export type Imported = Module | "foreign" | null;

/** The default export of a language's `modules.ts`. */
export interface Dialect {
  /** The module that `name`, as written in the file `from`, stands for. */
  resolve(name: string, from: string, tree: FileTree): Imported;
  /** What an undeclared name at the start of a path stands for, where that can be a module. */
  root?(name: string, from: string, tree: FileTree): Imported;
  /** The package whose names a file sees without importing them. */
  siblings?(path: string, tree: FileTree): Module;
  /** Where the macros are that a file sees without importing them. They are named apart from all else. */
  macros?(path: string, tree: FileTree): Module;
  /** For a `package` mark: the name that it binds, and the module that this stands for. */
  binds?(written: string): { name: string; module: string };
  /** The files that may import `path` without naming anything in it. */
  importers?(path: string, tree: FileTree): string[];
  /** The files that may add members to a type that is declared in `path`. */
  extenders?(path: string, type: string, member: string, tree: FileTree): string[];

  /** Words for no value. */
  empty: string[];
  /** Words for the instance or type around a use, and for its supertypes. */
  self?: RegExp;
  parent?: string;
  /** The method that runs when a class is called, and the one that a context manager runs. */
  construct?: string;
  enter?: string;
  /** What follows a member's name where it labels an argument or a literal's field. Sticky. */
  label?: RegExp;
  /** Where a class's members are seen by their bare names: in all of it, or outside its methods. */
  bareMembers?: "everywhere" | "body";
  /** Whether every member is declared, and a variable is seen only after its declaration. */
  compiled?: boolean;
  /** Whether functions are told apart from variables, and from each other by their arguments. */
  overloads?: boolean;
  /** Whether a type implements an interface without saying so. */
  structural?: boolean;
  /** Whether each function has its own `this`, and objects and modules are built by assignment. */
  prototypes?: boolean;
  /** Whether a type is an ordinary value, declared by assignment and maybe written in quotes. */
  typesAreValues?: boolean;
  /** Whether a type's supertypes are declared apart from it, and what may be absent is wrapped. */
  traits?: boolean;
  /** Modules whose members give a type of the repository only through a type parameter. */
  standard?: RegExp;
  /** Types from outside that say nothing about a value. */
  anyTypes: RegExp;
  /** Types from outside that stand for their first argument. */
  transparent?: RegExp;
}
