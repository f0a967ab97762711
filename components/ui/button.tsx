import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-accent bg-accent text-on-accent hover:bg-accent/90",
  secondary: "border-line-strong/70 bg-surface text-ink hover:bg-sunken",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
  danger: "border-bad/40 bg-surface text-bad hover:bg-bad-soft",
} as const;

const SIZES = { normal: "h-8 px-3 text-sm", small: "h-6 px-2 text-xs" } as const;

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES };

/** For a link that should look like a button. */
export function buttonClass({ variant = "secondary", size = "normal" }: Look = {}): string {
  return `relative inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-sans font-medium whitespace-nowrap disabled:opacity-60 ${VARIANTS[variant]} ${SIZES[size]}`;
}

export function Button({
  variant,
  size,
  className = "",
  ...props
}: Look & ComponentProps<"button">): ReactNode {
  return <button type="button" className={`${buttonClass({ variant, size })} ${className}`} {...props} />;
}
