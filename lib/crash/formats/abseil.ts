import type { Format } from "./format";

/** The traces of compilers built with Abseil or glog, such as XLA. */
export const abseil: Format = {
  markers: ["@  ", "@ 0x"],
  anchor: /(?:PC: )?@ +0x[\da-f]{12,16} +[\w(]/,
  rules: [
    {
      // @     0x55c7878e6f38  llvm::isa_impl_wrap<>::doit()      Some builds print the frame's size first.
      pattern: /^(?:PC: )?@ +(0x[\da-f]{8,16})(?: +(?:\d+|\(unknown\))(?= ))? +(.*)$/s,
      read: ([, address, symbol]) => ({ type: "frame", frame: { address, symbol } }),
    },
  ],
};
