// Inputs, and what opt 19 and mlir-opt 19 printed for them.

export const loopInput = `func.func @f(%a: memref<4xf32>) {
 affine.for %i = 0 to 4 {
 %v = affine.load %a[%i] : memref<4xf32>
 affine.store %v, %a[%i] : memref<4xf32>
 }
 return
}`;

export const unrollLog = `PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: /toolchain/bin/mlir-opt loop.mlir --pass-pipeline=builtin.module(func.func(canonicalize,cse,affine-loop-unroll{unroll-factor=0},lower-affine))
 #0 0x00007f54d653c88d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/toolchain/bin/../lib/libLLVM.so.19.1+0xf3c88d)
 #1 0x00007f54d6539deb SignalHandler(int) Signals.cpp:0:0
 #2 0x00007f54d505b050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #3 0x0000563e60caa14f mlir::affine::loopUnrollByFactor(mlir::affine::AffineForOp, unsigned long, llvm::function_ref<void (unsigned int, mlir::Operation*, mlir::OpBuilder)>, bool) (/toolchain/bin/mlir-opt+0x101514f)
 #4 0x0000563e60c684bd (anonymous namespace)::LoopUnroll::runOnOperation() LoopUnroll.cpp:0:0
 #5 0x0000563e62fcfe7e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) (/toolchain/bin/mlir-opt+0x333ae7e)
 #6 0x0000563e62fd0371 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInfo const*) (/toolchain/bin/mlir-opt+0x333b371)
 #7 0x0000563e62fcf3e5 mlir::detail::OpToOpPassAdaptor::runOnOperationAsyncImpl(bool) (/toolchain/bin/mlir-opt+0x333a3e5)
 #8 0x0000563e62fcfbd4 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) (/toolchain/bin/mlir-opt+0x333abd4)
 #9 0x0000563e62fd0371 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInfo const*) (/toolchain/bin/mlir-opt+0x333b371)
#10 0x0000563e62fd12cc mlir::PassManager::run(mlir::Operation*) (/toolchain/bin/mlir-opt+0x333c2cc)
#11 0x0000563e62fc1f85 performActions(llvm::raw_ostream&, std::shared_ptr<llvm::SourceMgr> const&, mlir::MLIRContext*, mlir::MlirOptMainConfig const&) MlirOptMain.cpp:0:0
#12 0x0000563e62fc2a4b processBuffer(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::MlirOptMainConfig const&, mlir::DialectRegistry&, llvm::ThreadPoolInterface*) MlirOptMain.cpp:0:0
#13 0x0000563e62fc2b98 llvm::LogicalResult llvm::function_ref<llvm::LogicalResult (std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::raw_ostream&)>::callback_fn<mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)::'lambda'(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::raw_ostream&)>(long, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::raw_ostream&) MlirOptMain.cpp:0:0
#14 0x0000563e630c4959 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::raw_ostream&)>, llvm::raw_ostream&, llvm::StringRef, llvm::StringRef) (/toolchain/bin/mlir-opt+0x342f959)
#15 0x0000563e62fbb9ef mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&) (/toolchain/bin/mlir-opt+0x33269ef)
#16 0x0000563e62fc2ceb mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) (/toolchain/bin/mlir-opt+0x332dceb)
#17 0x0000563e62fc320d mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) (/toolchain/bin/mlir-opt+0x332e20d)
#18 0x0000563e60bdca57 main (/toolchain/bin/mlir-opt+0xf47a57)
#19 0x00007f54d504624a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#20 0x00007f54d5046305 call_init ./csu/../csu/libc-start.c:128:20
#21 0x00007f54d5046305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#22 0x0000563e60bdcb0a _start (/toolchain/bin/mlir-opt+0xf47b0a)`;

export const unrollAndJamLog = `PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: mlir-opt-19 loop.mlir --pass-pipeline=builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=0}))
 #0 0x00007f84c7cb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007f84c7cb5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007f84c7cb7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007f84c6c5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00005602b5b94df8 mlir::affine::loopUnrollJamByFactor(mlir::affine::AffineForOp, unsigned long) (/usr/lib/llvm-19/bin/mlir-opt+0xe93df8)
 #5 0x00005602b7ff7f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) (/usr/lib/llvm-19/bin/mlir-opt+0x32f6f4f)
 #6 0x00005602b7ff8677 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInfo const*) (/usr/lib/llvm-19/bin/mlir-opt+0x32f7677)
 #7 0x00005602b7ff9cc6 mlir::detail::OpToOpPassAdaptor::runOnOperationAsyncImpl(bool) (/usr/lib/llvm-19/bin/mlir-opt+0x32f8cc6)
 #8 0x00005602b7ff8057 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) (/usr/lib/llvm-19/bin/mlir-opt+0x32f7057)
 #9 0x00005602b7ff8677 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInfo const*) (/usr/lib/llvm-19/bin/mlir-opt+0x32f7677)
#10 0x00005602b7ffab13 mlir::PassManager::run(mlir::Operation*) (/usr/lib/llvm-19/bin/mlir-opt+0x32f9b13)
#11 0x00005602b7ff3d3b (/usr/lib/llvm-19/bin/mlir-opt+0x32f2d3b)
#12 0x00005602b7ff39a2 (/usr/lib/llvm-19/bin/mlir-opt+0x32f29a2)
#13 0x00005602b807de28 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::raw_ostream&)>, llvm::raw_ostream&, llvm::StringRef, llvm::StringRef) (/usr/lib/llvm-19/bin/mlir-opt+0x337ce28)
#14 0x00005602b7fee771 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&) (/usr/lib/llvm-19/bin/mlir-opt+0x32ed771)
#15 0x00005602b7feea53 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) (/usr/lib/llvm-19/bin/mlir-opt+0x32eda53)
#16 0x00005602b7feecc5 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) (/usr/lib/llvm-19/bin/mlir-opt+0x32edcc5)
#17 0x00005602b5afd7c5 main (/usr/lib/llvm-19/bin/mlir-opt+0xdfc7c5)
#18 0x00007f84c6c4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#19 0x00007f84c6c45305 call_init ./csu/../csu/libc-start.c:128:20
#20 0x00007f84c6c45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#21 0x00005602b5afd3f1 _start (/usr/lib/llvm-19/bin/mlir-opt+0xdfc3f1)`;

export const sanitizerInput = `target triple = "riscv32-unknown-linux-gnu"

define i32 @twice(i32 %x) sanitize_memory {
  %sum = add i32 %x, %x
  ret i32 %sum
}`;

export const sanitizerLog = `LLVM ERROR: unsupported architecture
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: opt-19 -passes=function(sroa<modify-cfg>,loop(indvars),early-cse),msan,globaldce sum.ll -disable-output
1.	Running pass "msan<track-origins=0>" on module "sum.ll"
 #0 0x00007f47686b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007f47686b5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007f47686b7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007f476765a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007f47676a8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007f4767659fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007f4767644472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007f476860bc24 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bc24)
 #8 0x00007f476860ba66 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0ba66)
 #9 0x00007f476944e384 llvm::MemorySanitizerPass::run(llvm::Module&, llvm::AnalysisManager<llvm::Module>&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1c4e384)
#10 0x00007f476b9b63ad (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x41b63ad)
#11 0x00007f476883df09 llvm::PassManager<llvm::Module, llvm::AnalysisManager<llvm::Module> >::run(llvm::Module&, llvm::AnalysisManager<llvm::Module>&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x103df09)
#12 0x000055ab9e17a1b1 llvm::runPassPipeline(llvm::StringRef, llvm::Module&, llvm::TargetMachine*, llvm::TargetLibraryInfoImpl*, llvm::ToolOutputFile*, llvm::ToolOutputFile*, llvm::ToolOutputFile*, llvm::StringRef, llvm::ArrayRef<llvm::PassPlugin>, llvm::ArrayRef<std::function<void (llvm::PassBuilder&)> >, llvm::opt_tool::OutputKind, llvm::opt_tool::VerifierKind, bool, bool, bool, bool, bool, bool, bool) (/usr/lib/llvm-19/bin/opt+0x291b1)
#13 0x000055ab9e16f442 optMain (/usr/lib/llvm-19/bin/opt+0x1e442)
#14 0x00007f476764524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#15 0x00007f4767645305 call_init ./csu/../csu/libc-start.c:128:20
#16 0x00007f4767645305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#17 0x000055ab9e169821 _start (/usr/lib/llvm-19/bin/opt+0x18821)`;
