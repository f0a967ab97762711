import type { Format } from "./format";

/** What clangd says of the work that a signal stopped. Often it has no frames to print. */
export const clangd: Format = {
  markers: ["Signalled "],
  anchor: /Signalled (?:during|while) /,
  rules: [
    {
      // Signalled during AST worker action: Build AST      Signalled while building preamble
      pattern:
        /Signalled (?:during (?:AST worker|preamble) action: |while (?:building preamble|processing message))/,
      read: () => ({ type: "closing", provesCrash: true, tool: "clangd" }),
    },
  ],
};
