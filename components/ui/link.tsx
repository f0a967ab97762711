import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Never prefetches: a page here holds hundreds of links, and each would cost the server a render. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
