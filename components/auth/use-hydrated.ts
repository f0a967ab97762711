import { useSyncExternalStore } from "react";

const subscribe = (): (() => void) => () => {};

/** Controls stay disabled until their script has run, so that an early click is not lost. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
}
