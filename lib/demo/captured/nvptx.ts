// Inputs, and what Debian 12's llc 22 printed for them.

export const kernelInput = `define void @scale(ptr %data, i32 %count, float %factor) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %base = mul i32 %rank, 256
  %index = add i32 %base, %thread
  %inside = icmp ult i32 %index, %count
  br i1 %inside, label %body, label %done
body:
  %slot = getelementptr float, ptr %data, i32 %index
  %value = load float, ptr %slot
  %scaled = fmul float %value, %factor
  store float %scaled, ptr %slot
  br label %done
done:
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()`;

export const kernelLog = `LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.read.ptx.sreg.cluster.ctarank
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace and instructions to reproduce the bug.
Stack dump:
0.	Program arguments: llc-22 -O2 -mtriple=nvptx64-nvidia-cuda -mcpu=sm_70 kernel.ll
1.	Running pass 'Function Pass Manager' on module 'kernel.ll'.
2.	Running pass 'NVPTX DAG->DAG Pattern Instruction Selection' on function '@scale'
 #0 0x00007f996fab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x4eb8786)
 #1 0x00007f996fab5fd3 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x4eb5fd3)
 #2 0x00007f996fab94f4 (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x4eb94f4)
 #3 0x00007f996aa5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007f996aaa8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007f996aa59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007f996aa44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007f996f9f9aa7 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x4df9aa7)
 #8 0x00007f997044f7c5 (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x584f7c5)
 #9 0x00007f997044ed10 llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x584ed10)
#10 0x00007f997044617c llvm::SelectionDAGISel::DoInstructionSelection() (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x584617c)
#11 0x00007f99704458c8 llvm::SelectionDAGISel::CodeGenAndEmitDAG() (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x58458c8)
#12 0x00007f9970445058 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x5845058)
#13 0x00007f9970442f9f llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x5842f9f)
#14 0x00007f9972a3eff5 (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x7e3eff5)
#15 0x00007f9970441829 llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x5841829)
#16 0x00007f996ff10359 llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x5310359)
#17 0x00007f996fc245e6 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x50245e6)
#18 0x00007f996fc298fc llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x50298fc)
#19 0x00007f996fc24ce2 llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.22.1+0x5024ce2)
#20 0x000055f796046874 (/usr/lib/llvm-22/bin/llc+0x1e874)
#21 0x000055f796043ba6 main (/usr/lib/llvm-22/bin/llc+0x1bba6)
#22 0x00007f996aa4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#23 0x00007f996aa45305 call_init ./csu/../csu/libc-start.c:128:20
#24 0x00007f996aa45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#25 0x000055f79603fed1 _start (/usr/lib/llvm-22/bin/llc+0x17ed1)`;

export const reducedInput = `define i32 @scale() {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  ret i32 %rank
}
declare i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()`;
