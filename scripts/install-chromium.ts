import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findChromium } from "./find-chromium";

function isRootOnDebian(): boolean {
  const release = existsSync("/etc/os-release") ? readFileSync("/etc/os-release", "utf8") : "";
  return process.getuid?.() === 0 && /^ID=debian$/m.test(release);
}

if (!findChromium()) {
  const command = isRootOnDebian()
    ? "apt-get update && apt-get install -y --no-install-recommends chromium fonts-dejavu-core"
    : "playwright install chromium";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
