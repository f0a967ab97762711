import { expect, test, vi } from "vitest";
import { demanglerFor } from "./demangle";
import { functionName } from "./function-name";

const demangle = (symbol: string) => demanglerFor(symbol.length)(symbol);

test.each([
  ["llvm::Foo::run(int) const", "llvm::Foo::run"],
  ["(anonymous namespace)::fold((anonymous namespace)::State&) (.part.3)", "fold"],
  ["`anonymous namespace'::Folder::fold", "Folder::fold"],
  ["fold.cold", "fold"],
  ["fold.llvm.12345", "fold"],
  ["llvm::Foo::name[abi:cxx11]() const", "llvm::Foo::name"],
  ["non-virtual thunk to llvm::Foo::run()", "llvm::Foo::run"],
  ["std::pair<int, char const*> const& llvm::first<llvm::Foo<(bool)1>>(int)", "llvm::first"],
  ["decltype(auto) llvm::cast<llvm::Foo, llvm::Value>(llvm::Value*)", "llvm::cast"],
  [
    "void llvm::function_ref<void ()>::callback_fn<llvm::Foo::run()::$_3>(long)",
    "llvm::function_ref::callback_fn",
  ],
  ["static T *llvm::Foo<T>::get(int) [T = llvm::Bar]", "llvm::Foo::get"],
  ["llvm::APInt::operator<<=(unsigned int)", "llvm::APInt::operator<<="],
  ["llvm::ArrayRef<int>::operator[](unsigned long) const", "llvm::ArrayRef::operator[]"],
  ["llvm::Foo<int>::operator->() const", "llvm::Foo::operator->"],
  ["llvm::Foo::operator unsigned int()", "llvm::Foo::operator unsigned int"],
  ["llvm::Foo::operator()(int)", "llvm::Foo::operator()"],
  ["{virtual override thunk({offset(-8)}, llvm::Foo::run())}", "llvm::Foo::run"],
  ["llvm::Foo::~Foo()", "llvm::Foo::~Foo"],
  ["<rustc_foo[0123456789abcdef]::Foo<T> as core::Visit>::run::<u8>", "rustc_foo::Foo::run"],
  ["typeinfo for llvm::Foo", null],
  ["vtable for llvm::Foo<int>", null],
  ["...", null],
])("%s", (symbol, name) => {
  expect(functionName(symbol)).toBe(name);
});

test.each([
  "llvm::Foo::run(int) const::$_3::operator()() const",
  "llvm::Foo::run(int)::'lambda0'(llvm::Use&)::operator()(llvm::Use&) const",
  "llvm::Foo::run(int)::{lambda(llvm::Use&)#2}::operator()(llvm::Use&) const",
  "llvm::Foo::run::<lambda_1>::operator()",
])("every compiler's lambda has one name: %s", (symbol) => {
  expect(functionName(symbol)).toBe("llvm::Foo::run::{lambda}::operator()");
});

test.each([
  "_ZN4llvm3Foo3runEi",
  "__ZN4llvm3Foo3runEi",
  "_ZN4llvm3Foo3runEi.cold",
  "?run@Foo@llvm@@QEAAXH@Z",
  "_RNvNtCs1234_4llvm3Foo3run",
])("demangles %s", (symbol) => {
  expect(functionName(demangle(symbol))).toBe("llvm::Foo::run");
});

test("a name that cannot be demangled stays, and spoils no later one", () => {
  const nested = `_Z1f${"P".repeat(3000)}i`;
  expect(demangle("_ZN4llvm")).toBe("_ZN4llvm");
  expect(demangle(nested)).toBe(nested);
  expect(demangle("_Z1fv")).toBe("f()");
});

test("two copies of the module, as Next makes, do not disturb each other", async () => {
  demangle("_Z1fv");
  vi.resetModules();
  const copy = await import("./demangle");
  expect([copy.demanglerFor(5)("_Z1gi"), demangle("_Z1hv")]).toEqual(["g(int)", "h()"]);
});

test("a name that would expand without bound gives just its function", () => {
  const doubling = Array.from(
    { length: 30 },
    (_, level) => `S_I${`S${(level + 1).toString(36).toUpperCase()}_`.repeat(2)}E`,
  );
  expect(demangle(`_Z4fold1aI1bE${doubling.join("")}`)).toBe("fold(...)");
});

test("the names of one text cannot grow without bound, and keep their functions while they may", () => {
  const tripled = ["0", "2", "4", "6"].map((index) => `1BI${`S${index}_`.repeat(3)}E`).join("");
  const symbols = [..."abcdefghij"].map((letter) => `_Z1${letter}1AI${"Sd".repeat(200)}E${tripled}`);
  const demangled = symbols.map(demanglerFor(symbols.join("").length));
  expect(demangled).toEqual(["a(...)", ...symbols.slice(1)]);
});
