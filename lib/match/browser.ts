// The part that client components may load.
export { alignFrames } from "./align-frames";
