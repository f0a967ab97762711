import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { thread } from "@/lib/sources/testing/threads";
import { readThreadFacts } from "./read-thread-facts";

type Fields = Parameters<typeof thread>[0];

/** `^` marks where the crash begins. */
function said(fields: Fields): string {
  const { releases } = readThreadFacts(thread({ key: "llvm/llvm-project#70000", ...fields }));
  return releases
    .map(
      ({ says, from, to, isStart }) =>
        `${says} ${isStart ? "^" : ""}${from === to ? from : `${from ?? ""}..${to ?? ""}`}`,
    )
    .join(", ");
}

describe("what people say of releases", () => {
  test.each([
    ["It does not reproduce on Clang 18, but reproduces on Clang 20.", "works 18, crashes 20"],
    ["The whole file reproduced on Clang 19 with a bus error, but the small one does not.", "crashes 19"],
    ["A regression: it doesn't crash in clang-18: https://godbolt.org/z/abc", "works 18"],
    ["- fails: trunk\n- works: 20.1.0 and earlier (so it is new)", "crashes main, works ..20.1.0"],
    ["It reproduces on 21.1.0. Compiles fine with 20.1.0.", "crashes 21.1.0, works 20.1.0"],
    ["Segfaults with llc 19.1.0 and 18.1.0, but not 17.0.1", "crashes 19.1.0, crashes 18.1.0, works 17.0.1"],
    ["It does not occur with 20.1.8 but does with 21.1.0 and later.", "works 20.1.8, crashes 21.1.0.."],
    ["Fails on 15 through 18.", "crashes 15..18"],
    ["It starts crashing on trunk.", "crashes main"],
    ["A trunk regression.", "crashes ^main.."],
    ["Goes back to clang-12.", "crashes ^12.."],
    ["Goes back to at least clang-12.", "crashes 12.."],
    ["Goes back to 17. It also crashes on 15.", "crashes 17.., crashes 15"],
    ["Confirmed on 21.0.0git.", "crashes main"],
    ["It is fixed in clang-tidy-20.", "fixed 20.."],
    ["I cannot reproduce it on trunk.", "works main"],
    ["No longer crashes on trunk.", "fixed main.."],
    ["This works on trunk w/ libc++.", ""],
    ["It works on 19 with -O0.", ""],
    ["GCC also crashes on trunk.", ""],
    ["MSVC also crashes since 19.", ""],
    ["GCC accepts it, but it crashes since 15.", "crashes ^15.."],
    ["Without the attribute it works on 19.", ""],
    ["It no longer works in Clang 21.", ""],
    ["A factor of 2 works, but 3 fails.", ""],
    ["It crashes in the main function.", ""],
    ["Does it crash on 19?", ""],
    ["It may crash on 19.", ""],
    ["GCC 14 crashes, and it works with GCC 13.", ""],
    ["It fails on 22.04, and crashes with 8 threads.", ""],
    ["It crashes clang-21 and clang-20 does not.", ""],
    ["It is non-reproducible with clang-22.", ""],
    ["Clang 16 hits a different assertion. That one seems to be fixed on trunk.", ""],
  ])("%j", (comment, expected) => expect(said({ comments: [comment] })).toBe(expected));

  test("a line's number means main until the line branches", () => {
    const body = "Clang 21 crashes.";
    expect(said({ body, closedAt: "2025-05-01T00:00:00.000Z" })).toBe("crashes main");
    expect(said({ body, closedAt: "2025-09-01T00:00:00.000Z" })).toBe("crashes 21");
  });

  test("a failure to reproduce gives way to whoever then reproduces it", () => {
    expect(said({ comments: ["No crash on trunk or 20.1.0", "I can reproduce it."] })).toBe("");
  });

  test("a bare `fixed` counts only where the issue is closed on it", () => {
    expect(said({ comments: ["Fixed, thank you!"], state: "closed" })).toBe("fixed main..");
    expect(said({ comments: ["The link is dead.", "Fixed."], state: "open" })).toBe("");
  });

  test("a triager's label says where the crash begins", () => {
    expect(said({ body: "It started in Clang 20.", labels: ["regression:19"] })).toBe(
      "crashes ^19.., crashes 20..",
    );
  });

  test("another project's own version numbers are not its compiler's", () => {
    expect(said({ key: "acme/kettle#1", body: "It crashes on 12.1. It works with LLVM 18." })).toBe(
      "works 18",
    );
  });

  test("any words give builds that were written in them", () => {
    const words = fc.constantFrom(
      "works",
      "crashes",
      "on",
      "since",
      "but not",
      "and",
      "clang",
      "19",
      "18.1.8",
      "trunk",
      "§",
      ",",
      "+",
    );
    fc.assert(
      fc.property(fc.array(words, { maxLength: 30 }), (parts) => {
        const { releases } = readThreadFacts(thread({ key: "llvm/llvm-project#1", body: parts.join(" ") }));
        const builds = releases.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
        return builds.every((build) => parts.includes(build === "main" ? "trunk" : build));
      }),
      { seed: 7 },
    );
  });
});

describe("Rust", () => {
  const key = "rust-lang/rust#120000";
  // 1.78 was stable, 1.79 beta and 1.80 nightly.
  const createdAt = "2024-05-20T00:00:00.000Z";
  const report = (options: string): string =>
    [
      "```",
      "searched nightlies: from nightly-2024-01-01 to nightly-2024-05-19",
      "regressed nightly: nightly-2024-04-02",
      "regressed commit: https://github.com/rust-lang/rust/commit/0a1b2c3d4e0a1b2c3d4e0a1b2c3d4e0a1b2c3d4e",
      `cargo bisect-rustc --start 2024-01-01 ${options}`,
      "```",
    ].join("\n");

  test("its labels and channels are read as of the report's day", () => {
    expect(said({ key, createdAt, labels: ["regression-from-stable-to-nightly"] })).toBe(
      "works 1.78, crashes main..",
    );
    expect(said({ key, createdAt, labels: ["regression-from-stable-to-stable"] })).toBe("");
    expect(said({ key, closedAt: createdAt, body: "It ICEs on beta and nightly, but not on stable." })).toBe(
      "crashes 1.79, crashes main, works 1.78",
    );
    expect(said({ key, body: "It most recently worked on: Rust 1.76\n\nIt crashes with LLVM 18." })).toBe(
      "works 1.76",
    );
  });

  test("a crate's version is not the compiler's", () => {
    expect(said({ key, createdAt, comments: ["Fixed in version 1.78."] })).toBe("fixed 1.78..");
    expect(said({ key, createdAt, comments: ["Fixed in version 0.4.2."] })).toBe("");
  });

  test("cargo-bisect-rustc's report gives the first line and the commit", () => {
    expect(said({ key, comments: [report("--regress ice")] })).toBe("crashes ^1.79..");
    expect(
      readThreadFacts(thread({ key, comments: [report("--regress ice")] })).regression?.commits,
    ).toMatchObject([{ value: "0a1b2c3d4e0a1b2c3d4e0a1b2c3d4e0a1b2c3d4e", isFirm: true }]);
    expect(said({ key, comments: [report("--regress non-ice")] })).toBe("fixed 1.79..");
  });
});
