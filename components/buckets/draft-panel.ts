"use client";

// The panel keeps state, and a server page can render it only through a client module.
export { DraftPanel } from "@/components/paste/draft-panel";
