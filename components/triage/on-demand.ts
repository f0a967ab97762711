"use client";

import { createElement, lazy, type ComponentType, type ReactNode } from "react";

// A page ships every client component that it imports, rendered or not. Pages that anyone may read take
// the maintainers' controls from here, so that only those who are shown them fetch their script.

/** A server component cannot render what `lazy` returns, so it gets a plain component around it. */
function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  const Loaded = lazy(async () => ({ default: await load() })) as ComponentType<Props>;
  return (props) => createElement(Loaded, props);
}

export const RequestButton = onDemand(
  async () => (await import("@/components/auth/request-button")).RequestButton,
);
export const RequestForm = onDemand(async () => (await import("@/components/auth/request-form")).RequestForm);
export const RefField = onDemand(async () => (await import("./ref-field")).RefField);
export const ToolBar = onDemand(async () => (await import("./tool-bar")).ToolBar);
