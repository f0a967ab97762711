export { findOnPath } from "./find-on-path";
export { type Distrust, inspectToolchain } from "./inspect-toolchain";
export { isWithin } from "./is-within";
export { checkToolchain, mountTool, runOnToolchain, stepsOn } from "./run-on-toolchain";
export { openSandbox, runSandboxed } from "./sandbox";
export { addToolchain, findToolchain, registeredToolchains, removeToolchain } from "./toolchains";
export type {
  InputFile,
  Mount,
  RunLimits,
  Sandbox,
  SandboxedCommand,
  SandboxResult,
  Toolchain,
} from "./types";
