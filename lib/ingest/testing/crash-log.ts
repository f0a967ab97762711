/** An assertion failure as `opt` prints one. Logs with the same name have the same, specific, signature. */
export function crashLog(name: string) {
  const frames = [
    "llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)",
    "abort",
    `llvm::${name}Folder::fold${name}(llvm::Value*)`,
    `llvm::${name}Folder::visit${name}(llvm::Instruction&)`,
    `llvm::${name}Pass::run(llvm::Function&, llvm::AnalysisManager<llvm::Function>&)`,
    "main",
  ];
  return [
    "```",
    `opt: /src/llvm/lib/Transforms/${name}.cpp:12: void llvm::${name}Folder::fold${name}(llvm::Value*): Assertion \`Width && "${name} has no width"' failed.`,
    "Stack dump:",
    "0.\tProgram arguments: opt input.ll",
    ...frames.map(
      (frame, index) => ` #${index} 0x000055aa0000${1000 + index} ${frame} (/usr/bin/opt+0x${1000 + index})`,
    ),
    "```",
  ].join("\n");
}
