"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** The style sheet shows a bar along the top of the page while one of these exists. */
function PendingMark(): ReactNode {
  return useLinkStatus().pending && <span hidden data-pending />;
}

/** Never prefetches: a page here holds hundreds of links, and each would cost the server a render. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>): ReactNode {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <PendingMark />
    </NextLink>
  );
}
