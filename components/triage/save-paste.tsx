import { lazy, Suspense, type ReactNode } from "react";

const SavePasteForm = lazy(async () => ({
  default: (await import("./import/save-paste-form")).SavePasteForm,
}));

export function SavePaste({ text }: { text: string }): ReactNode {
  return (
    <Suspense>
      <SavePasteForm text={text} />
    </Suspense>
  );
}
