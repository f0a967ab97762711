"use client";

import { lazy } from "react";

// A page ships every client component that it imports, rendered or not. Pages that anyone may read take
// the maintainers' controls from here, so that only those who are shown them fetch their script.

export const RequestButton = lazy(async () => ({
  default: (await import("@/components/auth/request-button")).RequestButton,
}));

export const RequestForm = lazy(async () => ({
  default: (await import("@/components/auth/request-form")).RequestForm,
}));

export const RefField = lazy(async () => ({ default: (await import("./ref-field")).RefField }));

export const ToolBar = lazy(async () => ({ default: (await import("./tool-bar")).ToolBar }));
