import type { LanguageRegistration } from "shiki/core";

const NAME = String.raw`[\w$.-]+`;
const BUILT_IN_TYPE = String.raw`(?:[su]?i\d+|(?:b|t)?f\d+(?:E\d\w*)?|index|none|complex|memref|tensor|tuple|vector)\b`;
const KEYWORDS =
  "affine_map|affine_set|array|attributes|ceildiv|dense|dense_resource|do|else|floordiv|ins|into|iter_args|loc|mod|nested|outs|private|public|sparse|step|strided|to";

/** Dialects define their own syntax, so this colours only what all of them share. Earlier rules win. */
export const mlirGrammar: LanguageRegistration = {
  name: "mlir",
  scopeName: "source.mlir",
  repository: {},
  patterns: [
    { name: "comment.line.mlir", match: "//.*" },
    // "arith.addi"(%a, %b)
    { name: "keyword.other.operation.mlir", match: String.raw`"\w+\.[\w.]+"(?=\()` },
    // @main, @"with space"
    { name: "entity.name.function.mlir", match: String.raw`@(?:${NAME}|"[^"]*")` },
    { name: "string.quoted.double.mlir", match: String.raw`"(?:[^"\\]|\\.)*+"?` },
    // %0, %result#1
    { name: "variable.mlir", match: String.raw`%${NAME}(?:#\d+)?` },
    // ^bb0
    { name: "entity.name.label.mlir", match: String.raw`\^${NAME}` },
    // !llvm.ptr
    { name: "entity.name.type.mlir", match: `!${NAME}` },
    // #map, #gpu.address_space
    { name: "constant.other.attribute.mlir", match: String.raw`#[\w$.]+` },
    // "4x?x" and "[8]x" in tensor<4x?xf32> and vector<[8]xi1>, with the element type after them
    {
      match: String.raw`(?<=<)((?:(?:\d+|[?*]|\[\d+\])x)++)(${BUILT_IN_TYPE}|(?![\dA-F]))`,
      captures: { 1: { name: "constant.numeric.shape.mlir" }, 2: { name: "support.type.mlir" } },
    },
    // llvm.linkage = ..., an attribute's name and no operation
    { name: "meta.attribute-name.mlir", match: String.raw`\b[A-Za-z_][\w$.]*+(?=\s*=)` },
    // arith.addi, return
    {
      name: "keyword.other.operation.mlir",
      match: String.raw`\b(?:[A-Za-z_]\w*+\.[\w$.]+|(?:module|return|call|func)\b)`,
    },
    { name: "support.type.mlir", match: String.raw`\b${BUILT_IN_TYPE}` },
    { name: "keyword.other.mlir", match: String.raw`\b(?:${KEYWORDS})\b` },
    { name: "constant.language.mlir", match: String.raw`\b(?:true|false|unit)\b` },
    // 0x7FC00000, -1.5e+10
    { name: "constant.numeric.mlir", match: String.raw`-?\b(?:0x\h+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)\b` },
    // Any other word, so that no rule above starts in the middle of it.
    { name: "meta.word.mlir", match: String.raw`\w+` },
  ],
};
