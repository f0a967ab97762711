import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from "react";
import { Button } from "@/components/ui/button";

/** Presses the button or link inside it when `letter` is typed outside a field. */
export function Shortcut({ letter, children }: { letter: string; children: ReactNode }): ReactNode {
  const holder = useRef<HTMLSpanElement>(null);

  // A plain effect runs after the button is painted, and a quick key press would be lost.
  useLayoutEffect(() => {
    function onKeyDown({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
      const isTyping = target instanceof Element && target.matches("input, select, textarea");
      if (key.toLowerCase() !== letter || repeat || ctrlKey || metaKey || altKey || isTyping) return;
      holder.current?.querySelector<HTMLElement>("button, a")?.click();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [letter]);

  return (
    <span ref={holder} className="contents">
      {children}
    </span>
  );
}

export function KeyHint({ letter }: { letter: string }): ReactNode {
  return (
    <kbd aria-hidden className="max-sm:hidden">
      {letter}
    </kbd>
  );
}

export function KeyButton({
  letter,
  children,
  ...props
}: ComponentProps<typeof Button> & { letter: string }): ReactNode {
  return (
    <Shortcut letter={letter}>
      <Button aria-keyshortcuts={letter} {...props}>
        {children}
        <KeyHint letter={letter} />
      </Button>
    </Shortcut>
  );
}
