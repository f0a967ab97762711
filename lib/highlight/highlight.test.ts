import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { highlight } from "./highlight";
import { decodeSpans, MARKS } from "./token-spans";

async function marked(text: string, language: string, mark: string) {
  const tokens = decodeSpans(text, await highlight(text, language));
  return tokens.filter((token) => token.mark === mark).flatMap((token) => token.text.trim().split(/\s+/));
}

describe("the MLIR grammar", () => {
  const source = `// why
func.func @sum(%a: tensor<4x?xf32>, %p: !llvm.ptr) -> vector<[8]xi1> attributes {llvm.name = "to"} {
^bb0:
  %r:2 = "test.pair"(%a) {map = #map, bits = dense<0xFF>} : (index) -> bf16
  return %r#1
}`;

  it.each([
    ["comment", ["//", "why"]],
    ["keyword", ["func.func", "attributes", '"test.pair"', "dense", "return"]],
    ["function", ["@sum"]],
    ["variable", ["%a", "%p", "^bb0", "%r", "%a", "%r#1"]],
    ["type", ["tensor", "f32", "!llvm.ptr", "vector", "i1", "index", "bf16"]],
    ["number", ["4x?x", "[8]x", "2", "#map", "0xFF"]],
    ["string", ['"to"']],
  ] as const)("spans each %s", async (kind, expected) => {
    expect(await marked(source, "mlir", MARKS[kind])).toEqual(expected);
  });
});

describe("highlight", () => {
  it("tells LLVM IR's instructions, types, values and functions apart", async () => {
    const line = "%sum = call i32 @add(i32 %x)";
    expect(await marked(line, "llvm", MARKS.keyword)).toEqual(["call"]);
    expect(await marked(line, "llvm", MARKS.type)).toEqual(["i32", "i32"]);
    expect(await marked(line, "llvm", MARKS.variable)).toEqual(["%sum", "%x"]);
    expect(await marked(line, "llvm", MARKS.function)).toEqual(["@add"]);
  });

  it.each(["hip", "cuda", "opencl"])("has a stand-in for %s", async (language) => {
    expect(await marked("void f() { return; }", language, MARKS.keyword)).toContain("return");
  });

  it.each(["cobol", "constructor", ""])("leaves the language %j plain", async (language) => {
    expect(await highlight("return 1", language)).toBe("");
  });

  it("carries a comment across many lines", async () => {
    const text = `/*\n${"return\n\n".repeat(50)}*/ return`;
    expect(await marked(text, "c", MARKS.keyword)).toEqual(["return"]);
  });

  it("keeps its place after Windows line ends", async () => {
    expect(await marked("%a\r\n\r\n= %b\r\n= %c", "mlir", MARKS.variable)).toEqual(["%a", "%b", "%c"]);
  });

  it("leaves lines past the limit plain", async () => {
    const text = "%v\n".repeat(LIMITS.highlightedLines + 5);
    expect(await marked(text, "mlir", MARKS.variable)).toHaveLength(LIMITS.highlightedLines);
  });

  it("leaves a line over the length limit plain, and goes on after it", async () => {
    const atLimit = "%fits".padEnd(LIMITS.highlightedLineLength, ",");
    const text = [atLimit, `${atLimit},`, "%next"].join("\n");
    expect(await marked(text, "mlir", MARKS.variable)).toEqual(["%fits", "%next"]);
  });

  it("never changes the text", async () => {
    const piece = fc.constantFrom("%a", '"', "\n", "\r", "//", " ", "<4x", "é", "😀", "\\", "a.b");
    const property = fc.asyncProperty(fc.string({ unit: piece, maxLength: 60 }), async (text) => {
      const tokens = decodeSpans(text, await highlight(text, "mlir"));
      expect(tokens.map((token) => token.text).join("")).toBe(text);
    });
    await fc.assert(property, { seed: 1 });
  });
});
