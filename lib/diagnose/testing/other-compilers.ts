/** Both crash the compilers of Debian 12. */
export const OTHER_COMPILERS = [
  {
    // GCC's PR112816
    command: "gcc -O2 -c a.c",
    language: "c",
    source: `struct samples { float value[4]; };
struct masks { int lane[4]; };

struct masks negative_lanes(struct samples in) {
  struct masks out;
  for (int i = 0; i < 4; i++)
    out.lane[i] = __builtin_signbit(in.value[i]) ? -1 : 0;
  return out;
}`,
    harmless: "int one(void) { return 1; }",
  },
  {
    // rust-lang/rust#103899
    command: "rustc --crate-type=lib a.rs",
    language: "rust",
    source: `pub trait Codec { type Word; }
pub trait Stream { type Codec: Codec; }
pub struct Cell<T>(T);
pub struct Frame<C: Codec>(C::Word);
pub struct Queue<S: Stream>(Cell<Frame<S::Codec>>);

pub fn open<S: Stream<Codec = u8>>() -> Queue<S> {
    loop {}
}`,
    harmless: "pub fn one() -> u8 { 1 }",
  },
];
