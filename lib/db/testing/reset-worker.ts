// Runs before each test file, since a worker's files share their modules.
import { vi } from "vitest";
import { forgetSettings } from "@/lib/settings";
import { NO_GITHUB } from "./place";

vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
process.env.GITHUB_API_URL = NO_GITHUB;
forgetSettings();
