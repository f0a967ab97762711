import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import type { FilesAsPaste } from "@/lib/sources/logs/files-as-paste";

/** Unpacks in the browser, so that only text is sent. Few visitors open a file, so the code loads then. */
export async function readLogFiles(files: File[]): Promise<FilesAsPaste> {
  return (await import("@/lib/sources/logs/files-as-paste")).filesAsPaste(files);
}

export function LogFilesButton({ onOpen }: { onOpen: (files: File[]) => void }): ReactNode {
  return (
    <label
      className={`${buttonClass({ variant: "quiet" })} cursor-pointer outline-accent has-focus-visible:outline-2`}
    >
      Open files
      <input
        type="file"
        multiple
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.length) onOpen([...target.files]);
          // Lets the same file be chosen again after the next run has rewritten it.
          target.value = "";
        }}
      />
    </label>
  );
}
