export {
  type Analysis,
  type AnalyzedReport,
  analyzeThread,
  RULES_VERSION,
  type SignedCrash,
  withSignature,
} from "./analyze-thread";
export { toCrashJson } from "./crash-json";
export { frameName, shortName } from "./frame-name";
export { hashText } from "./hash-text";
export { type JudgedFrame, judgeFrames } from "./judge-frames";
export { findBroadFailure, namesAnOperation } from "./message-rules";
export { normalizeMessage } from "./normalize-message";
export { type FrameRole, type Signature, signCrash, type Signed } from "./sign-crash";
