import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SiteHeader } from "@/components/layout/site-header";
import "./globals.css";

// Every page reads the database, and carries a nonce of its own.
export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Crashdex", template: "%s · Crashdex" },
  description: "Find out whether a compiler crash has been seen, whether it is fixed, and in which release.",
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <a
          href="#content"
          className="absolute -top-12 left-2 z-50 rounded-md bg-accent px-3 py-2 text-on-accent focus:top-2"
        >
          Skip to content
        </a>
        <SiteHeader search={null} account={null} />
        <main id="content" tabIndex={-1} className="mx-auto max-w-7xl px-3 pt-6 pb-16 outline-none sm:px-6">
          {children}
        </main>
      </body>
    </html>
  );
}
