const LONGEST_NAME = 300;

// Foo::run::{lambda}::operator(), rustc_foo::bar::{closure}
const LAMBDA = /::\{(?:lambda|closure).*/;

/** A function's name as every build spells it. A lambda counts as the function that holds it. */
export function frameName(name: string): string {
  return name.slice(0, LONGEST_NAME).replace(LAMBDA, "");
}

/** The last two parts of a name: `Sema::BuildCallExpr`. */
export function shortName(name: string): string {
  return name.split("::").slice(-2).join("::");
}
