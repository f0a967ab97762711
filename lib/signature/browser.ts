// The part that client components may load.
export { frameName } from "./frame-name";
