// Inputs, and what Debian 12's clang 19, llc 19 and gcc 12 printed for them.

export const tailCallInput = `int step(int state);
int run(int state) {
  __attribute__((musttail)) return step(state + 1);
}`;

export const tailCallLog = `fatal error: error in backend: failed to perform tail call elimination on a call site marked musttail
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace, preprocessed source, and associated run script.
Stack dump:
0.	Program arguments: clang-19 -fno-crash-diagnostics --target=mips-linux-gnu -O2 -c tail.c
1.	<eof> parser at end of file
2.	Code generation
3.	Running pass 'Function Pass Manager' on module 'tail.c'.
4.	Running pass 'MIPS DAG->DAG Pattern Instruction Selection' on function '@run'
 #0 0x00007f462aeb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007f462aeb5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007f462adfd00e (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xdfd00e)
 #3 0x00007f462adfcfcb (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xdfcfcb)
 #4 0x00007f462aeb1697 llvm::sys::Process::Exit(int, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb1697)
 #5 0x000056106a767013 (/usr/lib/llvm-19/bin/clang+0x12013)
 #6 0x00007f462ae0bb79 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bb79)
 #7 0x00007f462ae0ba66 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0ba66)
 #8 0x00007f462d811e02 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x3811e02)
 #9 0x00007f462b6d1c80 llvm::TargetLowering::LowerCallTo(llvm::TargetLowering::CallLoweringInfo&) const (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x16d1c80)
#10 0x00007f462b6eec76 llvm::SelectionDAGBuilder::lowerInvokable(llvm::TargetLowering::CallLoweringInfo&, llvm::BasicBlock const*) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x16eec76)
#11 0x00007f462b6d9101 llvm::SelectionDAGBuilder::LowerCallTo(llvm::CallBase const&, llvm::SDValue, bool, bool, llvm::BasicBlock const*, llvm::TargetLowering::PtrAuthInfo const*) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x16d9101)
#12 0x00007f462b6c5c80 llvm::SelectionDAGBuilder::visitCall(llvm::CallInst const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x16c5c80)
#13 0x00007f462b6bbde1 llvm::SelectionDAGBuilder::visit(llvm::Instruction const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x16bbde1)
#14 0x00007f462b758539 llvm::SelectionDAGISel::SelectBasicBlock(llvm::ilist_iterator_w_bits<llvm::ilist_detail::node_options<llvm::Instruction, false, false, void, true, llvm::BasicBlock>, false, true>, llvm::ilist_iterator_w_bits<llvm::ilist_detail::node_options<llvm::Instruction, false, false, void, true, llvm::BasicBlock>, false, true>, bool&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1758539)
#15 0x00007f462b7578c0 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17578c0)
#16 0x00007f462b7561d2 llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17561d2)
#17 0x00007f462d7f9ffa (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x37f9ffa)
#18 0x00007f462b754cfa llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1754cfa)
#19 0x00007f462b29bb58 llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x129bb58)
#20 0x00007f462b006504 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006504)
#21 0x00007f462b00bdf3 llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x100bdf3)
#22 0x00007f462b006c5e llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006c5e)
#23 0x00007f4633a4ed17 clang::EmitBackendOutput(clang::DiagnosticsEngine&, clang::HeaderSearchOptions const&, clang::CodeGenOptions const&, clang::TargetOptions const&, clang::LangOptions const&, llvm::StringRef, llvm::Module*, clang::BackendAction, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>, std::unique_ptr<llvm::raw_pwrite_stream, std::default_delete<llvm::raw_pwrite_stream> >, clang::BackendConsumer*) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x1e4ed17)
#24 0x00007f4633df5e39 clang::BackendConsumer::HandleTranslationUnit(clang::ASTContext&) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x21f5e39)
#25 0x00007f46328360d9 clang::ParseAST(clang::Sema&, bool, bool) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0xc360d9)
#26 0x00007f46348fd725 clang::FrontendAction::Execute() (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x2cfd725)
#27 0x00007f463486b674 clang::CompilerInstance::ExecuteAction(clang::FrontendAction&) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x2c6b674)
#28 0x00007f463497b4fe clang::ExecuteCompilerInvocation(clang::CompilerInstance*) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x2d7b4fe)
#29 0x000056106a766bf9 cc1_main(llvm::ArrayRef<char const*>, char const*, void*) (/usr/lib/llvm-19/bin/clang+0x11bf9)
#30 0x000056106a763b85 (/usr/lib/llvm-19/bin/clang+0xeb85)
#31 0x00007f46344fe2e9 (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x28fe2e9)
#32 0x00007f462adfcfa8 llvm::CrashRecoveryContext::RunSafely(llvm::function_ref<void ()>) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xdfcfa8)
#33 0x00007f46344fdc5d clang::driver::CC1Command::Execute(llvm::ArrayRef<std::optional<llvm::StringRef> >, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >*, bool*) const (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x28fdc5d)
#34 0x00007f46344c2d85 clang::driver::Compilation::ExecuteCommand(clang::driver::Command const&, clang::driver::Command const*&, bool) const (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x28c2d85)
#35 0x00007f46344c2fee clang::driver::Compilation::ExecuteJobs(clang::driver::JobList const&, llvm::SmallVectorImpl<std::pair<int, clang::driver::Command const*> >&, bool) const (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x28c2fee)
#36 0x00007f46344e05cc clang::driver::Driver::ExecuteCompilation(clang::driver::Compilation&, llvm::SmallVectorImpl<std::pair<int, clang::driver::Command const*> >&) (/usr/lib/llvm-19/bin/../lib/libclang-cpp.so.19.1+0x28e05cc)
#37 0x000056106a7635d1 clang_main(int, char**, llvm::ToolContext const&) (/usr/lib/llvm-19/bin/clang+0xe5d1)
#38 0x000056106a771386 main (/usr/lib/llvm-19/bin/clang+0x1c386)
#39 0x00007f4629e4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#40 0x00007f4629e45305 call_init ./csu/../csu/libc-start.c:128:20
#41 0x00007f4629e45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#42 0x000056106a7617e1 _start (/usr/lib/llvm-19/bin/clang+0xc7e1)
clang-19: error: clang frontend command failed with exit code 70 (use -v to see invocation)`;

export const copyInput = `---
name: copy
tracksRegLiveness: true
body: |
  bb.0:
    $eax = COPY $ecx
    RET64 $eax
...`;

export const copyLog = `# Machine code for function copy: IsSSA, NoPHIs, TracksLiveness, NoVRegs

bb.0:
  $eax = COPY $ecx
  RET64 $eax

# End machine code for function copy.

*** Bad machine code: Using an undefined physical register ***
- function:    copy
- basic block: %bb.0  (0x55a3ac1952a8)
- instruction: $eax = COPY $ecx
- operand 1:   $ecx
LLVM ERROR: Found 1 machine code errors.
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: llc-19 -mtriple=x86_64-linux-gnu -run-pass=machineverifier bad.mir -o /dev/null
 #0 0x00007f10f6eb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007f10f6eb5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007f10f6eb7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007f10f5a5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007f10f5aa8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007f10f5a59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007f10f5a44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007f10f6e0bc24 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bc24)
 #8 0x00007f10f735d8f7 llvm::MachineFunction::verify(llvm::Pass*, char const*, bool) const (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x135d8f7)
 #9 0x00007f10f7867c4e llvm::MIRParserImpl::initializeMachineFunction(llvm::yaml::MachineFunction const&, llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1867c4e)
#10 0x00007f10f7866e27 llvm::MIRParserImpl::parseMachineFunction(llvm::Module&, llvm::MachineModuleInfo&, llvm::AnalysisManager<llvm::Module>*) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1866e27)
#11 0x00007f10f786c140 llvm::MIRParser::parseMachineFunctions(llvm::Module&, llvm::MachineModuleInfo&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x186c140)
#12 0x000055a370021961 (/usr/lib/llvm-19/bin/llc+0x16961)
#13 0x000055a37001f370 main (/usr/lib/llvm-19/bin/llc+0x14370)
#14 0x00007f10f5a4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#15 0x00007f10f5a45305 call_init ./csu/../csu/libc-start.c:128:20
#16 0x00007f10f5a45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#17 0x000055a37001bb11 _start (/usr/lib/llvm-19/bin/llc+0x10b11)`;

export const rtlInput = `void __RTL (startwith ("final")) root (void)
{
(function "root"
  (insn-chain
    (block 2
      (edge-from entry (flags "FALLTHRU"))
      (cnote 1 [bb 2] NOTE_INSN_BASIC_BLOCK)
      (cinsn 2 (set (reg:SI ax) (sqrt:SI (reg:SI dx))))
      (edge-to exit (flags "FALLTHRU"))
    )
  )
)
}`;

export const rtlLog = `rtl.c: In function ‘root’:
rtl.c:13:1: error: unrecognizable insn:
   13 | }
      | ^
(insn 2 1 0 2 (set (reg:SI 0 ax)
        (sqrt:SI (reg:SI 1 dx))) -1
     (nil))
during RTL pass: final
rtl.c:13:1: internal compiler error: in extract_insn, at recog.cc:2791
0x7f87bbb6e249 __libc_start_call_main
	../sysdeps/nptl/libc_start_call_main.h:58
0x7f87bbb6e304 __libc_start_main_impl
	../csu/libc-start.c:360
Please submit a full bug report, with preprocessed source (by using -freport-bug).
Please include the complete backtrace with any bug report.
See <file:///usr/share/doc/gcc-12/README.Bugs> for instructions.`;
