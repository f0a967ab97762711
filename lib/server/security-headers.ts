import { randomBytes } from "node:crypto";

/** Nothing in a report can run, and nothing in it can make the reader's browser fetch from elsewhere. */
export function securityHeaders(isDevelopment: boolean): Record<string, string> {
  const nonce = `'nonce-${randomBytes(16).toString("base64")}'`;
  const policy = [
    "default-src 'self'",
    `script-src 'self' ${nonce}${isDevelopment ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-security-policy": policy.join("; "),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
  };
}
