// Inputs, and what Debian 12's llc 14 and 19 printed for them.

export const aesInput = `define <16 x i8> @round(<16 x i8> %state, <16 x i8> %key) {
  %next = call <16 x i8> @llvm.aarch64.crypto.aese(<16 x i8> %state, <16 x i8> %key)
  ret <16 x i8> %next
}
declare <16 x i8> @llvm.aarch64.crypto.aese(<16 x i8>, <16 x i8>)`;

export const aesLog = `LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crypto.aese
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: llc-19 -mtriple=aarch64-linux-gnu aes.ll -o /dev/null
1.	Running pass 'Function Pass Manager' on module 'aes.ll'.
2.	Running pass 'AArch64 Instruction Selection' on function '@round'
 #0 0x00007fbbe9cb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007fbbe9cb5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007fbbe9cb7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007fbbe8c5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007fbbe8ca8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007fbbe8c59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007fbbe8c44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007fbbe9c0bc24 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bc24)
 #8 0x00007fbbea562873 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1762873)
 #9 0x00007fbbea561d28 llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1761d28)
#10 0x00007fbbebba80c1 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x2da80c1)
#11 0x00007fbbea5593bc llvm::SelectionDAGISel::DoInstructionSelection() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17593bc)
#12 0x00007fbbea558b28 llvm::SelectionDAGISel::CodeGenAndEmitDAG() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1758b28)
#13 0x00007fbbea5578c0 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17578c0)
#14 0x00007fbbea5561d2 llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17561d2)
#15 0x00007fbbea554cfa llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1754cfa)
#16 0x00007fbbea09bb58 llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x129bb58)
#17 0x00007fbbe9e06504 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006504)
#18 0x00007fbbe9e0bdf3 llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x100bdf3)
#19 0x00007fbbe9e06c5e llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006c5e)
#20 0x000055ab944159f3 (/usr/lib/llvm-19/bin/llc+0x169f3)
#21 0x000055ab94413370 main (/usr/lib/llvm-19/bin/llc+0x14370)
#22 0x00007fbbe8c4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#23 0x00007fbbe8c45305 call_init ./csu/../csu/libc-start.c:128:20
#24 0x00007fbbe8c45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#25 0x000055ab9440fb11 _start (/usr/lib/llvm-19/bin/llc+0x10b11)`;

export const aesLogOfLlvm14 = `LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crypto.aese
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: llc-14 -O3 -mtriple=aarch64-none-elf cipher.ll -o /dev/null
1.	Running pass 'Function Pass Manager' on module 'cipher.ll'.
2.	Running pass 'AArch64 Instruction Selection' on function '@encrypt_block'
 #0 0x00007f6880aa5291 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xea5291)
 #1 0x00007f6880aa2fbe llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xea2fbe)
 #2 0x00007f6880aa57c6 (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xea57c6)
 #3 0x00007f687fa5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007f687faa8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007f687fa59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007f687fa44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007f68809da443 (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xdda443)
 #8 0x00007f68812c9a21 (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16c9a21)
 #9 0x00007f68812c8ec8 llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16c8ec8)
#10 0x00007f68825d06f1 (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x29d06f1)
#11 0x00007f68812c199f llvm::SelectionDAGISel::DoInstructionSelection() (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16c199f)
#12 0x00007f68812c1064 llvm::SelectionDAGISel::CodeGenAndEmitDAG() (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16c1064)
#13 0x00007f68812c0498 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16c0498)
#14 0x00007f68812be009 llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x16be009)
#15 0x00007f6880e2d8de llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0x122d8de)
#16 0x00007f6880bdff90 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xfdff90)
#17 0x00007f6880be7583 llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xfe7583)
#18 0x00007f6880be0b36 llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM-14.so.1+0xfe0b36)
#19 0x0000000000410c10 main (/usr/lib/llvm-14/bin/llc+0x410c10)
#20 0x00007f687fa4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#21 0x00007f687fa45305 call_init ./csu/../csu/libc-start.c:128:20
#22 0x00007f687fa45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#23 0x000000000040ba91 _start (/usr/lib/llvm-14/bin/llc+0x40ba91)`;

export const aesLogInGdb = `[Thread debugging using libthread_db enabled]
Using host libthread_db library "/lib/x86_64-linux-gnu/libthread_db.so.1".
LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crypto.aese

Program received signal SIGABRT, Aborted.
__pthread_kill_implementation (threadid=<optimized out>, signo=signo@entry=6, no_tid=no_tid@entry=0) at ./nptl/pthread_kill.c:44
44	./nptl/pthread_kill.c: No such file or directory.
#0  __pthread_kill_implementation (threadid=<optimized out>, signo=signo@entry=6, no_tid=no_tid@entry=0) at ./nptl/pthread_kill.c:44
#1  0x00007ffff00a8f4f in __pthread_kill_internal (signo=6, threadid=<optimized out>) at ./nptl/pthread_kill.c:78
#2  0x00007ffff0059fb2 in __GI_raise (sig=sig@entry=6) at ../sysdeps/posix/raise.c:26
#3  0x00007ffff0044472 in __GI_abort () at ./stdlib/abort.c:79
#4  0x00007ffff100bc24 in llvm::report_fatal_error(llvm::Twine const&, bool) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#5  0x00007ffff1962873 in llvm::SelectionDAGISel::CannotYetSelect(llvm::SDNode*) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#6  0x00007ffff1961d28 in llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#7  0x00007ffff2fa80c1 in ?? () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#8  0x00007ffff19593bc in llvm::SelectionDAGISel::DoInstructionSelection() () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#9  0x00007ffff1958b28 in llvm::SelectionDAGISel::CodeGenAndEmitDAG() () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#10 0x00007ffff19578c0 in llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#11 0x00007ffff19561d2 in llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#12 0x00007ffff1954cfa in llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#13 0x00007ffff149bb58 in llvm::MachineFunctionPass::runOnFunction(llvm::Function&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#14 0x00007ffff1206504 in llvm::FPPassManager::runOnFunction(llvm::Function&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#15 0x00007ffff120bdf3 in llvm::FPPassManager::runOnModule(llvm::Module&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#16 0x00007ffff1206c5e in llvm::legacy::PassManagerImpl::run(llvm::Module&) () from /lib/x86_64-linux-gnu/libLLVM.so.19.1
#17 0x000055555556a9f3 in ?? ()
#18 0x0000555555568370 in main ()`;

export const aesLogForAndroid = `LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crypto.aese
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: llc-19 -O1 -mtriple=aarch64-linux-android random.ll -o random.s
1.	Running pass 'Function Pass Manager' on module 'random.ll'.
2.	Running pass 'AArch64 Instruction Selection' on function '@next_random'
 #0 0x00007f5d3a0b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007f5d3a0b5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007f5d3a0b7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007f5d38c5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007f5d38ca8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007f5d38c59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007f5d38c44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007f5d3a00bc24 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bc24)
 #8 0x00007f5d3a962873 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1762873)
 #9 0x00007f5d3a961d28 llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1761d28)
#10 0x00007f5d3bfa80c1 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x2da80c1)
#11 0x00007f5d3a9593bc llvm::SelectionDAGISel::DoInstructionSelection() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17593bc)
#12 0x00007f5d3a958b28 llvm::SelectionDAGISel::CodeGenAndEmitDAG() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1758b28)
#13 0x00007f5d3a9578c0 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17578c0)
#14 0x00007f5d3a9561d2 llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17561d2)
#15 0x00007f5d3a954cfa llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1754cfa)
#16 0x00007f5d3a49bb58 llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x129bb58)
#17 0x00007f5d3a206504 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006504)
#18 0x00007f5d3a20bdf3 llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x100bdf3)
#19 0x00007f5d3a206c5e llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006c5e)
#20 0x000055a6347319f3 (/usr/lib/llvm-19/bin/llc+0x169f3)
#21 0x000055a63472f370 main (/usr/lib/llvm-19/bin/llc+0x14370)
#22 0x00007f5d38c4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#23 0x00007f5d38c45305 call_init ./csu/../csu/libc-start.c:128:20
#24 0x00007f5d38c45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#25 0x000055a63472bb11 _start (/usr/lib/llvm-19/bin/llc+0x10b11)`;

export const crcInput = `define i32 @checksum(i32 %sum, i32 %word) {
  %next = call i32 @llvm.aarch64.crc32w(i32 %sum, i32 %word)
  ret i32 %next
}
declare i32 @llvm.aarch64.crc32w(i32, i32)`;

export const crcLog = `LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crc32w
PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace.
Stack dump:
0.	Program arguments: llc-19 -mtriple=aarch64-linux-gnu crc.ll -o /dev/null
1.	Running pass 'Function Pass Manager' on module 'crc.ll'.
2.	Running pass 'AArch64 Instruction Selection' on function '@checksum'
 #0 0x00007fb336eb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb73c6)
 #1 0x00007fb336eb5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)
 #2 0x00007fb336eb7a8b (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb7a8b)
 #3 0x00007fb335e5a050 (/lib/x86_64-linux-gnu/libc.so.6+0x3c050)
 #4 0x00007fb335ea8eec __pthread_kill_implementation ./nptl/./nptl/pthread_kill.c:44:76
 #5 0x00007fb335e59fb2 raise ./signal/../sysdeps/posix/raise.c:27:6
 #6 0x00007fb335e44472 abort ./stdlib/./stdlib/abort.c:81:7
 #7 0x00007fb336e0bc24 llvm::report_fatal_error(llvm::Twine const&, bool) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xe0bc24)
 #8 0x00007fb337762873 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1762873)
 #9 0x00007fb337761d28 llvm::SelectionDAGISel::SelectCodeCommon(llvm::SDNode*, unsigned char const*, unsigned int) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1761d28)
#10 0x00007fb338da80c1 (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x2da80c1)
#11 0x00007fb3377593bc llvm::SelectionDAGISel::DoInstructionSelection() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17593bc)
#12 0x00007fb337758b28 llvm::SelectionDAGISel::CodeGenAndEmitDAG() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1758b28)
#13 0x00007fb3377578c0 llvm::SelectionDAGISel::SelectAllBasicBlocks(llvm::Function const&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17578c0)
#14 0x00007fb3377561d2 llvm::SelectionDAGISel::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x17561d2)
#15 0x00007fb337754cfa llvm::SelectionDAGISelLegacy::runOnMachineFunction(llvm::MachineFunction&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1754cfa)
#16 0x00007fb33729bb58 llvm::MachineFunctionPass::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x129bb58)
#17 0x00007fb337006504 llvm::FPPassManager::runOnFunction(llvm::Function&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006504)
#18 0x00007fb33700bdf3 llvm::FPPassManager::runOnModule(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x100bdf3)
#19 0x00007fb337006c5e llvm::legacy::PassManagerImpl::run(llvm::Module&) (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0x1006c5e)
#20 0x0000562a571f39f3 (/usr/lib/llvm-19/bin/llc+0x169f3)
#21 0x0000562a571f1370 main (/usr/lib/llvm-19/bin/llc+0x14370)
#22 0x00007fb335e4524a __libc_start_call_main ./csu/../sysdeps/nptl/libc_start_call_main.h:74:3
#23 0x00007fb335e45305 call_init ./csu/../csu/libc-start.c:128:20
#24 0x00007fb335e45305 __libc_start_main ./csu/../csu/libc-start.c:347:5
#25 0x0000562a571edb11 _start (/usr/lib/llvm-19/bin/llc+0x10b11)`;
