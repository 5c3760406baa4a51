/** What counts as a definition, as `docs/languages.md` has it, in the terms of TypeScript's tree. */
import ts from "typescript";

/** A definition's name, and the node that gives its lines. */
export type Named = [name: string, node: ts.Node];

const WRAPPER_CALL = /\b(?:useCallback|memo|forwardRef)$/;
const TEST_CALL =
  /^(?:(?:t|Deno)\.)?[xf]?(?:describe|it|test|suite|context|specify)(?:$|\.(?!test|exec|mock))/;

function isText(node: ts.Node): boolean {
  return ts.isStringLiteralLike(node) || ts.isTemplateExpression(node);
}

function nameOf(name: ts.Node): string {
  const written = isText(name) ? name.getText().slice(1, -1) : name.getText();
  return (ts.isStringLiteralLike(name) ? name.text : written).replace(/\s+/g, " ").trim();
}

function isAssignment(node: ts.Node): node is ts.AssignmentExpression<ts.EqualsToken> {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** What is left of a value without brackets and further assignments. */
function core(value: ts.Expression): ts.Expression {
  if (ts.isParenthesizedExpression(value)) return core(value.expression);
  return isAssignment(value) ? core(value.right) : value;
}

function isCallable(value?: ts.Expression): boolean {
  return Boolean(value && (ts.isFunctionLike(core(value)) || ts.isClassLike(core(value))));
}

function calls(node: ts.Node | undefined, callee: RegExp): boolean {
  return Boolean(node && ts.isCallExpression(node) && callee.test(node.expression.getText()));
}

function isTopLevel({ parent }: ts.Node): boolean {
  if (ts.isSourceFile(parent) || ts.isModuleBlock(parent)) return true;
  // The body of a function that is called at once, around the whole file
  if (!ts.isFunctionLike(parent.parent)) return false;
  let outer: ts.Node = parent.parent;
  while ((outer.parent as ts.CallExpression).expression === outer) outer = outer.parent;
  return ts.isExpressionStatement(outer) && ts.isSourceFile(outer.parent);
}

function ofVariable(node: ts.VariableDeclaration): Named[] {
  const { name, initializer: value, parent: list } = node;
  if (!ts.isVariableDeclarationList(list) || !ts.isVariableStatement(list.parent)) return [];
  const source = value && ts.isPropertyAccessExpression(value) ? value.expression : value;
  if (calls(source, /^require$/) || value?.getText().startsWith("module.exports = {")) return [];
  const whole = list.declarations.length === 1 ? list.parent : node;
  if (!ts.isIdentifier(name)) {
    const bound = [...name.elements].filter(ts.isBindingElement);
    return list.parent.modifiers ? bound.map((one) => [nameOf(one.name), whole]) : [];
  }
  const inner = calls(value, WRAPPER_CALL) ? (value as ts.CallExpression).arguments[0] : value;
  return isCallable(inner) || isTopLevel(list.parent) ? [[name.text, whole]] : [];
}

function assignedName(left: ts.Expression): ts.Node | null {
  if (ts.isPropertyAccessExpression(left)) return left.name;
  if (ts.isIdentifier(left)) return left;
  const isNamed = ts.isElementAccessExpression(left) && /\.prototype\[|\[["']/.test(left.getText());
  return isNamed ? left.argumentExpression : null;
}

function ofAssignment(node: ts.BinaryExpression): Named[] {
  const name = assignedName(node.left), target = node.left.getText(), value = core(node.right);
  if (!name) return [];
  if (isCallable(value)) {
    const own = target === "module.exports" && (value as ts.FunctionExpression).name;
    return [[nameOf(own || name), isAssignment(node.parent) ? node.parent : node]];
  }
  const aliases = /^(?:[A-Za-z_$][\w$.]*$|require\(|void 0)/.test(value.getText());
  return /^(?:module\.)?exports\.[\w$]+$/.test(target) && !aliases ? [[nameOf(name), node]] : [];
}

function ofProperty(node: ts.ObjectLiteralElementLike): Named[] {
  const { name, parent: { parent: holder } } = node;
  if (!name || calls(holder, /^Object\.defineProperty$/)) return [];
  if (
    ts.isPropertyAssignment(holder) && calls(holder.parent.parent, /^Object\.defineProperties$/)
  ) return [];
  if (!ts.isPropertyAssignment(node)) return ts.isFunctionLike(node) ? [[nameOf(name), node]] : [];
  const value = node.initializer;
  const made = (ts.isCallExpression(value) || ts.isNewExpression(value)) && ts.isIdentifier(name) &&
    ts.isVariableDeclaration(holder) && ts.isSourceFile(holder.parent.parent.parent);
  return made || isCallable(value) || calls(holder, /^Object\.defineProperties$/)
    ? [[nameOf(name), node]]
    : [];
}

function ofCall(node: ts.CallExpression): Named[] {
  const [first, second, third] = node.arguments;
  if (!first || !second) return [];
  if (calls(node, /^Object\.defineProperty$/)) {
    const hasCode = third && ts.isObjectLiteralExpression(third) &&
      third.properties.some((one) =>
        ts.isPropertyAssignment(one)
          ? isCallable(one.initializer) || one.name.getText() === "get"
          : ts.isFunctionLike(one)
      );
    return hasCode && ts.isStringLiteral(second) ? [[second.text, node]] : [];
  }
  const runs = node.arguments.some(isCallable) ||
    !third && (ts.isIdentifier(second) || ts.isCallExpression(second));
  return isText(first) && runs && calls(node, TEST_CALL) ? [[nameOf(first), node]] : [];
}

/** A constructor, and the fields that it makes: by its parameters, and in JavaScript by assignment. */
function ofConstructor(node: ts.ConstructorDeclaration): Named[] {
  const fields: Named[] = node.parameters.filter((one) =>
    ts.isParameterPropertyDeclaration(one, node)
  )
    .map((one) => [nameOf(one.name), one]);
  const known = new Set(node.parent.members.map((member) => member.name?.getText()));
  const visit = (inner: ts.Node): void => {
    const name = isAssignment(inner) && !isCallable(inner.right) &&
      /^this\.([\w$#]+)$/.exec(inner.left.getText())?.[1];
    if (name && !known.has(name) && known.add(name)) fields.push([name, inner]);
    inner.forEachChild(visit);
  };
  if (/\.[cm]?jsx?$/.test(node.getSourceFile().fileName)) visit(node);
  return [["constructor", node], ...fields];
}

function isDeclaration(node: ts.Node): node is ts.NamedDeclaration {
  const { parent } = node;
  return ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node) || ts.isEnumMember(node) ||
    ts.isModuleDeclaration(node) || ts.isClassElement(node) && ts.isClassLike(parent) ||
    ts.isTypeElement(node) &&
      (ts.isInterfaceDeclaration(parent) || ts.isTypeAliasDeclaration(parent.parent));
}

/** Whether what holds a function or class gives it another name than its own. */
function isNamedBy(holder: ts.Node): boolean {
  if (ts.isParenthesizedExpression(holder) || calls(holder, WRAPPER_CALL)) {
    return ts.isVariableDeclaration(holder.parent);
  }
  return ts.isPropertyAssignment(holder) || definitionsAt(holder).length > 0;
}

/** The definitions that a node itself makes. */
export function definitionsAt(node: ts.Node): Named[] {
  if (ts.isConstructorDeclaration(node)) return ofConstructor(node);
  if (ts.isVariableDeclaration(node)) return ofVariable(node);
  if (isAssignment(node)) return ofAssignment(node);
  if (ts.isCallExpression(node)) return ofCall(node);
  if (ts.isObjectLiteralExpression(node)) return node.properties.flatMap(ofProperty);
  if (ts.isExportAssignment(node)) return isCallable(node.expression) ? [["default", node]] : [];
  if (ts.isFunctionExpression(node) || ts.isClassExpression(node)) {
    return node.name && !isNamedBy(node.parent) ? [[node.name.text, node]] : [];
  }
  if (!isDeclaration(node)) return [];
  if (node.name) return [[nameOf(node.name), node]];
  return ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) ? [["default", node]] : [];
}
