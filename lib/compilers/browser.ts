// The part that client components may load.
export { LLVM } from "./table";
export { compilerOfFamily } from "./tools";
