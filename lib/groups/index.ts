export { placeReports } from "./place-reports";
export {
  type GroupingFacts,
  type JoinKind,
  type JoinReason,
  type Member,
  type Pair,
  type Placement,
} from "./types";
