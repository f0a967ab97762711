import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Attachment } from "@/lib/model/thread";
import { LLC_CRASH } from "@/lib/sources/testing/read-text";
import { post, thread } from "@/lib/sources/testing/threads";
import { readThreadCrashes } from "../read-thread-crashes";
import { readReproducers } from "./read-reproducers";

const CODE = {
  llvm: 'target triple = "x86_64"\n\ndefine i32 @f(i32 %x) {\nentry:\n  %y = add i32 %x, 1\n  ret i32 %y\n}',
  mlir: "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}",
  mir: "--- |\n  define void @f() { ret void }\n...\nname: f\nbody: |\n  bb.0:\n    RET 0",
  c: "double d;\n\nint f(int x,\nint y) {\nagain:\n  return x + y;\n}",
  cpp: "// A comment\ntemplate <class T>\nstruct S { T t; };\nS<int> s;",
  cuda: "__global__ void k(int *p) {\n  *p = threadIdx.x;\n}",
  hip: "#include <hip/hip_runtime.h>\n__global__ void k() {}",
  opencl: "__kernel void k(__global int *p) {\n  p[get_global_id(0)] = 0;\n}",
  hlsl: "RWBuffer<float> Out;\n[numthreads(1,1,1)]\nvoid main() { Out[0] = 1; }",
  fortran: "program p\n  integer :: i\n  print *, i\nend program",
  julia: "using Example\n\nfunction f(x::Int)\n    x + 1\nend\n\nf(1)",
  rust: "fn main() {\n    let x: u8 = 1;\n}",
  swift: "func f(x: Int) -> Int {\n  return x\n}",
};
const SMALL_IR = "define void @g() {\n  ret void\n}";

const fence = (text: string, tag = "") => `\`\`\`${tag}\n${text}\n\`\`\``;
function read(body: string, ...comments: string[]) {
  const report = thread({ body, comments });
  return readReproducers(report, readThreadCrashes(report));
}
const texts = (...posts: [string, ...string[]]) =>
  read(...posts).flatMap(({ files }) => files.map(({ text }) => text));

describe("code", () => {
  it.each(Object.entries(CODE))("is known as %s without a tag", (language, text) => {
    expect(read(fence(text))).toMatchObject([{ files: [{ language, text }] }]);
  });

  it.each([
    "---\nname: f\nbody: |\n  bb.0:\n    $eax = COPY $ecx\n    $x0, dead $nzcv = ADD $x1\n    RET64 $eax\n...",
    `@v = global i32 0, comdat($f)\n$f.part = comdat any\n\n${SMALL_IR}`,
  ])("keeps a line that assigns to a name with a dollar sign, which is no prompt", (text) => {
    expect(texts(fence(text))).toEqual([text]);
  });

  it("is the same however it is set into a post", () => {
    const setting = fc.constantFrom<(code: string) => string>(
      (code) => code,
      (code) => fence(code, "console"),
      (code) => code.replace(/^(?=.)/gm, "    "),
      (code) => fence(`$ cat input\n${code}\n$ tool input\n${LLC_CRASH}`),
      (code) => fence(`cat > input <<EOF\n${code}\nEOF`, "sh"),
      (code) => fence(`${code}\n${LLC_CRASH}`),
      (code) => `- Step one\n${fence(code).replace(/^/gm, "  ")}`,
      (code) => `Here: \`\`\`\n${code}\`\`\``,
    );
    const code = fc.constantFrom(
      ...Object.entries(CODE).filter(([language]) => !["mir", "hlsl"].includes(language)),
    );
    fc.assert(
      fc.property(code, setting, fc.constantFrom("\n", "\r\n"), ([language, text], set, ending) => {
        const body = `This fails for me:\n\n${set(text)}\n\nIt worked last week.\n\n${LLC_CRASH}`;
        expect(read(body.replaceAll("\n", ending))).toMatchObject([{ files: [{ language, text }] }]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("is what it is, whatever the tag says", () => {
    expect(read(fence(CODE.mlir, "llvm"))[0]?.files[0]?.language).toBe("mlir");
    expect(read(fence(CODE.llvm, "cpp"))[0]?.files[0]?.language).toBe("llvm");
    expect(read(`${fence(CODE.c, "cpp")}\n\`clang -c a.c\``)[0]?.files[0]?.language).toBe("c");
    expect(read(`${fence(CODE.c)}\n\`clang++ -c a.cc\``)[0]?.files[0]?.language).toBe("cpp");
  });

  it.each([
    ["rust", "trait Wide {}\nimpl<T: Clone> Row<'_, T> where [T]: Wide {\n    fn end(self) {}\n}"],
    ["rust", "fn f(x: u8) -> u8 {\n    match x {\n        n@1 => n,\n        _ => 0,\n    }\n}"],
    ["cpp", "#include <vector>\nint main() {\n  std::vector<int> v;\n  std::cin >> v[0];\n}"],
    ["cpp", "struct S {\npublic: Box<int> b;\n};\n[[maybe_unused]] Box<S> s;"],
  ])("is not cut at a line of %s that starts as a prompt does", (tag, text) => {
    expect(texts(fence(text, tag))).toEqual([text]);
  });

  it("need not be well formed", () => {
    expect(texts(fence("f(){({&x)", "cpp"))).toEqual(["f(){({&x)"]);
  });

  it("keeps an MLIR reproducer's trailer", () => {
    const file = `module {\n}\n\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: "builtin.module(cse)"\n    }\n  }\n#-}`;
    expect(read(`It wrote this file\n\n${file}\n\nThat is all I have.`)).toMatchObject([
      { files: [{ language: "mlir", text: file }] },
    ]);
  });

  it("is assembly only when that is what is assembled", () => {
    const code = fence(".text\nmov r0, r1", "asm");
    expect(read(`${code}\n\`llvm-mc a.s\``)).toMatchObject([
      { files: [{ language: "asm" }], command: "llvm-mc a.s" },
    ]);
    expect(texts(`${fence(CODE.c)}\nThe bad part:\n${code}`)).toEqual([CODE.c]);
  });
});

it.each([
  ["a log", fence(LLC_CRASH, "cpp")],
  ["source echoed by a diagnostic", fence("a.c:1:5: error: bad\n    1 | int f() {}\nint g() {}")],
  ["a dump", fence(`*** IR Dump After GVN ***\n${SMALL_IR}`, "llvm")],
  ["a patch", fence("--- a/f.c\n+++ b/f.c\n@@ -1 +1 @@\n-int a;\n+int b;")],
  ["a patch with no header", fence("-  if (a) {\n+  if (a && b) {", "cpp")],
  ["the compiler's source", "void Pass::run(Value *V) {\n  auto *I = dyn_cast<Instruction>(V);\n}"],
  ["a command", fence("ld.bfd @response.txt", "sh")],
  [
    "a link to a log",
    "Full output: https://gist.github.com/reporter/0123abcd and [it](https://github.com/user-attachments/files/1/crash.log)",
  ],
])("does not take %s", (_, body) => {
  expect(read(body)).toEqual([]);
});

describe("the order", () => {
  it("puts a comment's reduction first, with its author and its own command", () => {
    const reduction = `I managed to reduce it:\n${fence(SMALL_IR)}\nRun \`opt -passes=gvn small.ll\`.`;
    expect(read(`${fence(CODE.c)}\n${fence("$ clang -O2 a.c")}`, reduction)).toMatchObject([
      {
        files: [{ text: SMALL_IR }],
        author: "triager",
        post: 1,
        reduced: true,
        command: "opt -passes=gvn small.ll",
      },
      { files: [{ text: CODE.c }], author: "reporter", post: 0, reduced: false, command: "clang -O2 a.c" },
    ]);
  });

  it("does not count what could not be reduced", () => {
    expect(read(`This is not fully reduced:\n${fence(CODE.c)}`)[0]?.reduced).toBe(false);
  });

  it("leaves out results, workarounds, quotes and repeats", () => {
    const result = CODE.llvm.replace("add", "sub");
    const workaround = `As a workaround, write:\n${fence("int g() { return 1; }")}`;
    const quoted = fence("void walk(NodeList &All) {\n  for (auto *N : All) N->useCount += extraUses;\n}");
    expect(
      texts(
        `${fence(CODE.llvm)}\nLook at the second line:\n${fence(result)}`,
        workaround,
        quoted,
        fence(CODE.cpp).replace(/^/gm, "> "),
        fence(CODE.llvm),
      ),
    ).toEqual([CODE.llvm]);
  });
});

describe("commands", () => {
  it.each(["; RUN: opt -passes=gvn %s", "; opt -passes=gvn %s"])(
    "are read from %j, which stays in the file",
    (line) => {
      const text = `${line}\n${SMALL_IR}`;
      expect(read(`\`opt --version\`\n${fence(text)}`)).toMatchObject([
        { files: [{ text }], command: "opt -passes=gvn %s" },
      ]);
    },
  );

  it("go to the code that their tool reads", () => {
    const found = read(`${fence(CODE.c)}\n${fence(SMALL_IR)}\n${fence(LLC_CRASH)}`);
    expect(found.map(({ command }) => command)).toEqual([null, "llc-19 -mtriple=nvptx64 -mcpu=sm_75 a.ll"]);
  });
});

it.each([
  ["an include", `\`a.h\`:\n${fence("int a;")}\nThen \`b.c\`:\n${fence('#include "a.h"')}`, [["a.h", "b.c"]]],
  ["an import", `a.cppm\n${fence("export module a;")}\nb.cpp\n${fence("import a;")}`, [["a.cppm", "b.cpp"]]],
  ["one command", fence("$ cat a.c\nint a;\n$ cat b.c\nint b;\n$ clang -flto a.c b.c"), [["a.c", "b.c"]]],
  ["one block", fence("//--- a.h\nint a;\n//--- b.c\nint b;"), [["a.h", "b.c"]]],
  ["nothing", `a.c\n${fence("int a;")}\nb.c\n${fence("int b;")}`, [["a.c"], ["b.c"]]],
])("groups files that are tied by %s", (_, body, names) => {
  expect(read(body).map(({ files }) => files.map(({ name }) => name))).toEqual(names);
});

describe("links and attachments", () => {
  const withAttachments = (body: string, attachments: Attachment[]) =>
    readReproducers(thread({ posts: [post(body, { attachments })] }), []);
  const EXPLORER = "https://godbolt.org/z/Ab3_x";

  it("are listed after the code, scripts last", () => {
    const files = "https://github.com/user-attachments/files";
    const body = `[a](${files}/1/a.sh) [b](${files}/2/a.c.gz), <${EXPLORER}>. See https://gist.github.com/reporter/0123abcd.\n${fence(CODE.c)}`;
    expect(read(body, EXPLORER).map(({ link }) => link)).toEqual([
      null,
      { kind: "attachment", url: `${files}/2/a.c.gz` },
      { kind: "compiler-explorer", url: EXPLORER },
      { kind: "gist", url: "https://gist.github.com/reporter/0123abcd" },
      { kind: "attachment", url: `${files}/1/a.sh` },
    ]);
  });

  it("show what was fetched, once even if it was also pasted", () => {
    const fetched = [{ name: "example.c", text: CODE.c, url: EXPLORER, command: "clang -O1 example.c" }];
    const expected = [{ files: [{ text: CODE.c }], link: { url: EXPLORER }, command: "clang -O1 example.c" }];
    expect(withAttachments(EXPLORER, fetched)).toMatchObject(expected);
    expect(withAttachments(`${EXPLORER}\n${fence(CODE.c)}`, fetched)).toMatchObject(expected);
  });

  it.each([(json: string) => Buffer.from(json), deflateSync])(
    "are read from a clientstate link itself (%#)",
    (pack) => {
      const state = {
        sessions: [{ language: "llvm", source: SMALL_IR, compilers: [{ id: "llctrunk", options: "-O0" }] }],
      };
      const url = `https://godbolt.org/clientstate/${pack(JSON.stringify(state)).toString("base64url")}`;
      expect(read(url)).toMatchObject([
        { files: [{ language: "llvm", text: SMALL_IR }], command: "llc -O0 example.ll" },
      ]);
      expect(read(url.slice(0, -30))).toMatchObject([{ files: [], link: { kind: "compiler-explorer" } }]);
    },
  );

  it("give a mail's source with the command in its script, and not its log", () => {
    const attachments = [
      { name: "a-1f.c", text: CODE.c },
      { name: "a-1f.sh", text: '# Crash reproducer\n "clang" "-cc1" "a-1f.c"' },
      { name: "attachment", text: LLC_CRASH },
    ];
    expect(withAttachments("Attached.", attachments)).toMatchObject([
      { files: [{ name: "a-1f.c", language: "c" }], command: '"clang" "-cc1" "a-1f.c"' },
    ]);
  });
});
