/** What a flag does beside steering the compilation. One that is `needless` links, prints or judges the output. */
export type FlagRole = "kept" | "needless" | "writes" | "reads" | "loads-code";

export type FlagMeaning = {
  role: FlagRole;
  /** The file or folder that a flag `reads`, or the folder that one which `writes` also reads from. */
  path?: string;
  /** Set where it only says where to search, so that without it the compiler says what it cannot find. */
  isOptional?: boolean;
};

/** How a tool spells its flags. */
export type FlagStyle = {
  /** How many of the words after a flag are its values, by the tool's own option table. */
  valueCount(flag: string): number;
  /** Set where the table is not whole, so that any flag may have its value in the next word. */
  hasUnlistedOptions?: boolean;
  /** The style of the tool that a flag such as `-mllvm` hands the next word to. */
  forwardsTo?(flag: string): FlagStyle | undefined;
  /** A word in its plainest spelling, which may be several words. */
  spellOut?(word: string): string[];
  /** `words` are a flag and its values. */
  meaningOf(words: string[]): FlagMeaning;
};
