const LONGEST_NAME = 300;

// A lambda as Clang, GCC, MSVC and rustc spell it: $_3, 'lambda0'(int), {lambda(int)#2}, <lambda_1>, {{closure}}
const LAMBDA = /::(?:\$_\d|'lambda|\{lambda|<?lambda(?:_|\d|\b)|\{\{?closure).*/;

/** A function's name as every build spells it. A lambda counts as the function that holds it. */
export function frameName(name: string): string {
  return name
    .slice(0, LONGEST_NAME)
    .replaceAll(/(?:\(anonymous namespace\)|`anonymous namespace'|\{anonymous\})::/g, "")
    .replace(LAMBDA, "");
}

/** The last two parts of a name: `Sema::BuildCallExpr`. */
export function shortName(name: string): string {
  return name.split("::").slice(-2).join("::");
}
