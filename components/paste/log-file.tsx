import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";

export async function readLogFile(file: File): Promise<string> {
  const { decodeText } = await import("@/lib/sources/decode-text");
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}

export function LogFileButton({ onOpen }: { onOpen: (file: File) => void }): ReactNode {
  return (
    <label
      className={`${buttonClass({ variant: "quiet" })} cursor-pointer outline-accent has-focus-visible:outline-2`}
    >
      Open a file
      <input
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onOpen(file);
          // Lets the same file be chosen again after the next run has rewritten it.
          target.value = "";
        }}
      />
    </label>
  );
}
