import { thread } from "@/lib/sources/testing/threads";

export const key = (number: number) => `example/compiler#${number}`;

/** In the form that `opt` prints. Each name is a bug of its own; `top` varies the first frame within one. */
export function crashLog(name: string, top = "rewriteUses") {
  const frames = [
    "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)",
    "abort",
    ...[top, "visitBlock", "foldChain", "visitLoop", "runOnFunction"].map(
      (method) => `llvm::${name}Combiner::${method}${name}(llvm::Function&)`,
    ),
    "main",
  ];
  return [
    `opt: /src/llvm/lib/Transforms/Scalar/${name}.cpp:120: void check(): Assertion \`${name}Count > 0 && "${name} lost a use"' failed.`,
    "Stack dump:",
    `0.\tProgram arguments: opt -passes=${name} input.ll`,
    ...frames.map(
      (frame, index) => ` #${index} 0x000055e252b7${index}370 ${frame} (/usr/bin/opt+0x${index}4370)`,
    ),
  ].join("\n");
}

export function crashReport(
  number: number,
  name: string,
  fields: Parameters<typeof thread>[0] & { top?: string } = {},
) {
  const { top, ...rest } = fields;
  const body = ["```", crashLog(name, top), "```"].join("\n");
  return thread({ key: key(number), title: `Crash ${number} in ${name}`, state: "open", body, ...rest });
}
