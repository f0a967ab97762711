export { tokenOf } from "./refs";
