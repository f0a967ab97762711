import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "**/testing/**", "e2e/**"];
const PURE = ["crash", "signature", "match", "links", "search", "contract", "next-steps"];

const FRAMEWORKS = {
  regex: "^(next|react|@prisma|pg$|@electric-sql)",
  message: "This folder uses neither Next nor Prisma.",
};

/** Refuses value imports, by alias or by a relative path, of these folders of lib/. */
function fromLib(folders, message) {
  return {
    regex: `^(@/lib|(\\.\\./)+lib|\\.\\.(/\\.\\.)*)/(${folders.join("|")})/`,
    allowTypeImports: true,
    message,
  };
}

function restrictImports(files, ...patterns) {
  return {
    files,
    ignores: TESTS,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

const STORAGE = ["db", "ingest", "queries"];

export default defineConfig(
  globalIgnores([".next", "dist", "lib/db/generated", "next-env.d.ts", "**/fixtures/**"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } },
  },
  { files: ["{app,components}/**"], ignores: TESTS, extends: [reactHooks.configs.flat.recommended] },
  {
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
    },
  },
  restrictImports(
    PURE.map((folder) => `lib/${folder}/**`),
    FRAMEWORKS,
    fromLib(
      [...STORAGE, "sources", "sync", "triage", "auth", "cli", "http", "server"],
      "This folder is pure.",
    ),
  ),
  restrictImports(["lib/sources/**"], FRAMEWORKS, fromLib(STORAGE, "Sources have no database.")),
  restrictImports(["components/**"], fromLib(STORAGE, "Components have no database access.")),
);
