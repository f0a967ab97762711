export type Language = {
  id: string;
  /** File extensions and fence tags. */
  names: string;
  /** Lines that only this language has. */
  marks: RegExp;
  /** What a whole file has and a quoted line or two lack. */
  whole: RegExp;
};

// A definition or a declaration at the start of a line, as opposed to a statement
export const C_DECLARATION =
  /^(?:# ?(?:include|define|pragma|import|embed)|template\b|@\w|\[\[|(?:struct|class|union|enum|namespace|using|typedef|export|import|module|extern|static_assert|_Static_assert|__\w+|decltype|asm)\b|(?!(?:return|else|case|delete|new|throw|goto|if|for|while|switch|do)\b)[\w:]+(?:<.*>)?[ *&]+[(*&]*[\w:[]+|\w+\(.*\) *\{)/;
const C_LIKE = { whole: C_DECLARATION };

/** The one with the most marked lines wins, and on a tie the earlier. */
export const LANGUAGES: Language[] = [
  {
    id: "mir",
    names: "mir",
    marks: /^(?:body: +\||tracksRegLiveness:|--- \|$)/,
    whole: /^(?:body|name):/,
  },
  {
    id: "mlir",
    names: "mlir fir",
    marks:
      /^\s*(?:%[\w#:, %-]+ = )?"?(?!llvm\.(?:loop|module\.flags))[a-z_]\w*\.[a-z_][\w.]*(?:"\(| +(?:[%<"{^[]|(?:\w+ +)?@\w+(?:[ (:]|$))|\(%|\(\) :)|^\s*(?:builtin\.)?module (?:@|attributes|\{)|\b(?:tensor|memref|vector)<[\d?*[]+\]?x|^\s*\^bb\d|mlir_reproducer/,
    whole: /\b(?:module|func|kernel)\b|\w\.\w+ @|^\{-#/,
  },
  {
    id: "llvm",
    names: "ll llvm llvm-ir llvmir ir",
    marks:
      /^\s*(?:(?:define|declare) .*@|target (?:triple|datalayout) =|source_filename =|attributes #\d|![\w.]+ = (?:distinct )?!|[@%][\w."$-]+ = (?:type|[a-z_ ()\d]*(?:global|constant|alias)) |%[\w."$-]+ = [a-z]+ (?:[a-z<[{%]|\d)|(?:ret|br|store|call|tail call) (?:void|i\d|ptr|label|<\d)|module asm )/,
    whole: /^\s*(?:(?:define|declare) .*@|@[\w."$-]+ = |module asm )/,
  },
  {
    id: "tablegen",
    names: "td tablegen tblgen",
    marks: /^\s*(?:def|defm) +\w* ?: *\w+|^multiclass |^include "\S+\.td"|^\s*let \w+ = (?:.* in\b|\[\{)/,
    whole: /^(?:def|class|include)/,
  },
  {
    id: "fortran",
    names: "f f77 f90 f95 f03 f08 for fortran",
    marks:
      /^\s*(?:end ?(?:program|module|subroutine|function|do|if|type|interface)\b|implicit none|(?:integer|real|logical|character|complex|type|class)\b[^;{]*(?: |\)):: ?\w[^;{]*$|!\$(?:omp|acc)|(?:program|subroutine) \w+(?: ?\(.*\))?$|print ?\*)/i,
    whole: /^\s*end/i,
  },
  {
    id: "julia",
    names: "jl julia",
    marks:
      /^using [A-Z][\w, .:]*$|^\s*function [\w.!]+\(.*\)(?: where .*)?$|^julia> |^\s*@(?:cuda|code_\w+|inbounds|roc|metal|kernel) /,
    whole: /./,
  },
  {
    id: "zig",
    names: "zig",
    marks: /@import\(|^\s*export fn |\bcomptime |\) !?void \{/,
    whole: /\b(?:fn|const|test) /,
  },
  {
    id: "rust",
    names: "rs rust",
    marks:
      /^\s*(?:pub(?:\(\w+\))? )?(?:(?:unsafe|async|const|extern "\w+") )*fn \w+|^\s*#!?\[\w+|^\s*(?:let mut |impl[< ]|trait \w|macro_rules!|use \w+::.*;)/,
    whole: /\b(?:fn|struct|trait|impl|const|static|enum)\b/,
  },
  {
    id: "swift",
    names: "swift",
    marks:
      /^\s*(?:(?:public|private|static|mutating|@\w+) )*func \w+[(<]|^import [A-Z]\w+$|^\s*(?:protocol|extension) \w+.*\{|^\s*(?:let|var) \w+(?::| =)[^;]*$/,
    whole: /^(?:\w+ )?(?:func|struct|class|protocol|enum|let|var|import)\b/,
  },
  {
    id: "asm",
    names: "s asm assembly nasm",
    marks:
      /^\s*\.(?:text|globl|global|section|p2align|cfi_\w+|type|long|byte|word|quad|macro|set|option|intel_syntax)\b|^\s*[a-z][\w.]*\s+(?:[%$]?[a-z]{1,4}\d{0,2}(?:\.\w+)?|\$-?\d+|-?\d*\(%\w+\)), ?[^;=]+$/,
    whole: /\S/,
  },
];

/** The first with a mark wins, so the dialects come before C++ and C. */
export const C_FAMILY: Language[] = [
  { id: "hip", names: "hip", marks: /\bhip[A-Z]\w+|__HIP_|hip\/hip_/, ...C_LIKE },
  {
    id: "cuda",
    names: "cu cuh cuda",
    marks: /\b__(?:global|device|shared)__\b|<<<.*>>>\(|\bcuda[A-Z]/,
    ...C_LIKE,
  },
  {
    id: "opencl",
    names: "cl clcpp opencl",
    marks: /\b(?:__)?kernel void\b|\bget_global_id\(|\b__global \w/,
    ...C_LIKE,
  },
  {
    id: "hlsl",
    names: "hlsl",
    marks:
      /\[numthreads|\b(?:RW\w*Buffer|StructuredBuffer|cbuffer|groupshared|SV_[A-Z]\w+|Texture2D)\b|\[shader\(/,
    ...C_LIKE,
  },
  {
    id: "objective-c",
    names: "m mm objc objective-c objectivec",
    marks: /^\s*@(?:interface|implementation|protocol|end)\b/,
    ...C_LIKE,
  },
  {
    id: "cpp",
    names: "cpp cc cxx c++ cppm ccm ixx hpp hh hxx ii",
    marks:
      /\btemplate ?<|\w::[\w~*]|\b(?:namespace|constexpr|consteval|decltype|typename|nullptr|virtual|operator|requires|concept|co_await|co_return|noexcept|\w+_cast|friend)\b|\b(?:class|using) \w|^\s*(?:public|private):|#include <\w+>|^(?:export |import |module\b)|\bauto[ &*]|\[[&=]?\] ?[({<]|extern "C|\bnew \w|\bthrow\b|\w ?&&? ?\w*[,)]|\bstruct \w+ ?:/,
    ...C_LIKE,
  },
  { id: "c", names: "c h i", marks: /[;{}]$|[;}] *\/[/*]|^\s*# ?(?:include|define|pragma|if)/, ...C_LIKE },
];
