import type { Frame } from "@/lib/crash";

export type FrameRule = {
  /**
   * A `handler` runs after the failure, so all frames above it do too. A `helper` is where a caller's
   * mistake surfaces. `plumbing` is on the stack of every crash.
   */
  kind: "handler" | "helper" | "plumbing";
  reason: string;
  function?: RegExp;
  module?: RegExp;
  file?: RegExp;
  /** Fits the file only where the function is printed with no namespace, as FreeBSD and Julia do. */
  fileOfBareName?: RegExp;
};

/** Matches any of these whole names. Each is a regular expression. */
const named = (...names: string[]): RegExp => new RegExp(`^(?:${names.join("|")})$`);

/** Why a frame says nothing about which bug this is. The first rule that fits decides. */
const FRAME_RULES: FrameRule[] = [
  {
    kind: "handler",
    reason: "prints the backtrace",
    function: named(
      "(?:llvm::sys::)?(?:PrintStackTrace\\w*|RunSignalHandlers|CleanupOnSignal)",
      "(?:CrashRecovery)?SignalHandler(?:Terminate)?|HandleAbort|LLVMUnhandledExceptionFilter",
      "(?:CrashRecoveryContextImpl::)?HandleCrash|llvm::CrashRecoveryContext::HandleExit",
      "_*(?:interceptor_)?backtrace|_*restore_rt|_sigtramp|__kernel_rt_sigreturn|handle_signal|thr_sighandler",
      "SafetyGuardLinux::sigAction|rec_backtrace|record_backtrace|i?jl_?backtrace|crash_report\\..*",
      "crash_signal|sigdie_handler|jl_critical_error|std::backtrace\\w*::.*",
      // `__rust_begin_short_backtrace` is at the other end of the stack.
      "(?:std::)?(?:rt|sys(?:_common|::imp)?|backtrace)::backtrace::(?!__rust_begin).*",
      "rustc_driver(?:_impl)?::(?:signal_handler|install_ice_hook|report_ice|DEFAULT_HOOK).*|rustc::util::common::panic_hook",
    ),
  },
  {
    kind: "handler",
    reason: "reports the failure",
    function: named(
      "_*(?:GI_+)?(?:raise|gsignal|abort|pthread_kill\\w*|assert_(?:fail\\w*|perror_fail|rtn)|w?assert2?)",
      "(?:llvm::)?(?:report_(?:fatal|bad_alloc)_error|reportFatal\\w+Error|llvm_unreachable_internal|sys::Process::Exit)",
      // What follows those in LLVM's library. They never return, so a symbolizer names their frames after these.
      "write_retry|llvm::install_\\w+_handler",
      // What glibc's debug information calls the cold part of its assertion handler.
      "get_sysdep_segment_value|_nl_load_domain",
      "LLVMErrorHandler|out_of_memory_new_handler|llvm::SelectionDAGISel::CannotYetSelect|reportGISel\\w+",
      "llvm::reportGISelFailure|std::(?:__)?terminate|__cxa_(?:re)?throw|std::__\\w*(?:assert_fail|verbose_abort)",
      "_invoke_watson|_invalid_parameter\\w*|report_size_overflow|report_at_maximum_capacity",
      "(?:llvm::(?:Error|Expected)::)?fatalUnchecked(?:Error|Expected)|_?RaiseException|_CxxThrowException|llvm_assert",
      "fancy_abort|internal_error\\w*|_fatal_insn\\w*|diagnostic_(?:impl|report_diagnostic)|\\w+_check_failed\\w*",
      "(?:diagnostic_context|diagnostics::\\w+)::.*|gfc_(?:internal_error|report_diagnostic)",
      "ASSERT_failure|_ABORT|_abortWithMessage|(?:swift::)?verificationFailure|Halide::Internal::\\w*(?:ErrorReport|throw_error).*",
      "i?jl_(?:(?:re)?throw|\\w*error\\w*)|throw_(?:internal|\\w*error)",
      "(?:std::|core::)?panicking::(?:begin_panic|rust_panic|(?:\\w+_)?panic|assert_failed|default_hook).*|rust_begin_unwind",
      "core::(?:option|result)::\\w+_failed|rustc(?:_middle)?::util::bug::.*|rustc_errors::.*",
      "(?:__rustc::)?rust_(?:begin_unwind|panic)|std::panic::panic_any|std::panicking::panic_handler.*",
      "rustc_\\w+::(?:\\w+::)*(?:\\w*(?:span|delayed|delay)_bug|incremental_verify_ich\\w*)",
      "(?:\\w+::){0,2}(?:unwind|failure|sys)::(?:.*::)?(?:begin_unwind|(?:on_)?fail).*",
      "rust_task::(?:fail|begin_failure)|(?:rust|upcall)\\w*_fail\\w*|(?:\\w+::)+\\w*fail_bounds_check",
      "(?:\\w+::)+(?:opt_)?(?:span_)?(?:bug|unimpl)(?:_fmt)?|(?:syntax::)?diagnostic::.*",
      "__(?:asan|ubsan|msan|tsan)_(?:report|handle)\\w*|__sanitizer::(?:Die|Abort|CheckFailed)",
    ),
  },
  {
    kind: "plumbing",
    reason: "starts the program or a thread",
    function: named(
      "w?main|_?start|__libc_start\\w*|call_init|start_thread|_*clone3?|_pthread_start|thread_start",
      "invoke_main|__scrt_common_main\\w*|BaseThreadInitThunk|RtlUserThreadStart|toplev::main",
    ),
  },
  {
    kind: "helper",
    reason: "is in the system's library",
    // libc.so.6, libstdc++.so.6, libsystem_c.dylib, ucrtbase.dll
    module:
      /(?:^|[/\\])(?:(?:libc|libpthread|libthr|libgcc_s|libstdc\+\+|libc\+\+(?:abi)?|linux-vdso)[.-]|libsystem_|ld-(?:linux|musl)|(?:ucrtbased?|ntdll|kernel32|kernelbase|vcruntime\w*)(?:\.dll|$))[^/\\]*$/i,
    // ./nptl/pthread_kill.c, /build/glibc-B3wQXB/glibc-2.31/intl/loadmsgcat.c
    file: /\/glibc[-/]|\/sysdeps\/|^\.\/(?:nptl|signal|stdlib|assert|intl|malloc|libio|string|csu)\//,
    function: named(
      "_*(?:GI_+|libc_|interceptor_|asan_)?(?:malloc|c?free|realloc|mem(?:cpy|move|set|cmp)\\w*|str(?:len|n?cpy|n?cmp)\\w*)",
      "operator (?:new|delete).*",
    ),
  },
  {
    kind: "helper",
    reason: "is in the standard library",
    function: named(
      "(?:std|core|alloc|hashbrown|indexmap|smallvec|__gnu_cxx|__cxxabiv1|__sanitizer|__asan)::.*",
      // Rust's symbols once had no crate's name.
      "(?:option|result|str|string|slice|cell|collections)::.*",
    ),
    // Zig's, and the parts of Julia's that throw for their callers: ./essentials.jl
    file: /[/\\]lib[/\\](?:zig[/\\])?std[/\\].*\.zig$|^\.[/\\](?:essentials|(?:abstract)?array|boot|error|(?:id)?dict|tuple|pointer|Base(?:_compiler)?)\.jl$/,
  },
  {
    kind: "helper",
    reason: "is a cast or a container that all code uses",
    fileOfBareName: /llvm[/\\]ADT[/\\]|[/\\]c\+\+[/\\]/,
    file: /llvm[/\\]Support[/\\](?:Casting|Error)\.h$/,
    function: named(
      "(?:tree|contains_struct|omp_clause)_\\w*check\\d?|(?:as|is)_a|(?:auto_)?vec::.*",
      "(?:llvm|mlir)::(?:(?:dyn_)?cast|isa)(?:_\\w+)?(?:::.*)?",
      "llvm::(?:\\w*Cast(?:Info|IsPossible|Failed|FromPossible)\\w*|ConstStrippingForwardingCast|simplify_type)::.*",
      "llvm::(?:detail::)?(?:Small(?:Vector|PtrSet|Set|String|DenseMap)|Dense(?:Map|Set)|(?:Mutable)?ArrayRef)\\w*::.*",
      "llvm::(?:String(?:Ref|Map\\w*)|Pointer(?:Union|IntPair)\\w*|Optional|Expected|Error|\\w*ilist\\w*|iterator_\\w+)::.*",
      "llvm::(?:APS?Int|(?:Small)?BitVector|(?:Set|Map)Vector|FoldingSet\\w*|Twine|raw_\\w*ostream|BumpPtrAllocator\\w*)::.*",
      "llvm::(?:(?:all|any|none)_of|find(?:_if)?|for_each|is_contained|(?:stable_)?sort|hash_\\w+|hashing::.*|DenseMapIterator|(?:de)?allocate_buffer|safe_\\w+alloc)",
    ),
  },
  {
    kind: "helper",
    reason: "builds an operation for any caller",
    function: named(
      "mlir::(?:detail::OperandStorage::OperandStorage|Operation::(?:create|Operation)|OpBuilder::create\\w*)",
    ),
  },
  {
    kind: "plumbing",
    reason: "only passes a call on",
    function: named(
      "llvm::InstVisitor::visit|clang::(?:StmtVisitorBase|declvisitor::Base|Type(?:Loc)?Visitor)::Visit",
      "mlir::(?:detail::)?(?:\\w*ConversionPattern|ConvertOpToLLVMPattern|OpOrInterfaceRewritePatternBase)::(?:matchAndRewrite|dispatchTo1To1)",
      "mlir::(?:Op|RegisteredOperationName::Model|detail::\\w+Traits::Model)::.*|mlir::(?:failed|succeeded)|llvm::(?:failed|succeeded)",
      "llvm::(?:function_ref|unique_function|detail::UniqueFunctionBase)::.*",
      "(?:clang::(?:Sema::|StackExhaustionHandler::)?)runWithSufficientStackSpace\\w*",
      "_?i?jl_(?:apply|invoke|fptr|lookup_generic)\\w*|(?:jfptr|j)_.*_\\d+|tojlinvoke\\d+",
      "swift::(?:SimpleRequest::evaluateRequest|Evaluator::\\w+|Evaluator::operator\\(\\))",
      "rustc_query_(?:impl|system)::(?!.*(?:dep_graph|verify)).*|rustc(?:_middle)?::(?:ty::context::tls|(?:ty::)?query::plumbing)::.*|rustc_interface::callbacks::.*",
      "mlir::detail::walk|llvm::CrashRecoveryContext::RunSafely\\w*|mlir::MLIRContext::executeAction",
    ),
  },
  {
    kind: "plumbing",
    reason: "is a pass manager",
    function: named(
      "llvm::(?:detail::(?:Analysis)?PassModel|(?:legacy::)?(?:Function)?PassManager(?:Impl)?|\\w+PassAdaptor)::.*",
      "(?:llvm::)?(?:FP|MP|LP|CG)PassManager::.*|llvm::MachineFunctionPass::runOnFunction|llvm::runPassPipeline",
      "llvm::(?:AnalysisManager|DevirtSCCRepeatedPass|ModuleInlinerWrapperPass)::.*",
      "mlir::(?:detail::OpToOpPassAdaptor|PassManager)::.*|execute_(?:one_pass|pass_list\\w*)",
    ),
  },
  {
    kind: "plumbing",
    reason: "is the compiler's driver",
    function: named(
      "(?:cc1|clang)_main|ExecuteCC1Tool|optMain|compileModule|clang::driver::(?:Compilation|Driver|CC1Command)::Execute\\w*",
      "clang::(?:ExecuteCompilerInvocation|ParseAST|[Ee]mitBackendOutput|\\w+(?:Action|Instance)::Execute(?:Action)?)",
      "clang::BackendConsumer::HandleTranslationUnit|EmitAssemblyHelper::.*",
      "rustc_interface::(?:interface|util)::.*|rustc_span::(?:with|set)_source_map|scoped_tls::.*",
      "mlir::(?:MlirOptMain|splitAndProcessBuffer)|performActions|processBuffer",
    ),
  },
];

/** Names that a stripped build gives to the caller of `abort`, since they lie nearest to it in LLVM's Support library. */
export const MISNAMED_REPORTER = named("llvm::(?:json::.*|GlobPattern::.*|\\w*StringSaver::.*)");

export function findFrameRule(frame: Frame): FrameRule | undefined {
  const facts = { ...frame, fileOfBareName: frame.function?.includes("::") ? null : frame.file };
  return FRAME_RULES.find((rule) =>
    (["function", "module", "file", "fileOfBareName"] as const).some(
      (field) => facts[field] && rule[field]?.test(facts[field]),
    ),
  );
}
