import { useEffect, useState } from "react";

/** Takes files that are dropped anywhere on the page, which the browser would leave it for. True during a drag. */
export function useDroppedFiles(onDrop: (files: File[]) => unknown): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    function handle(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onDrop([...event.dataTransfer.files]);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, handle, { signal: listening.signal });
    return () => listening.abort();
  }, [onDrop]);
  return isDragging;
}
