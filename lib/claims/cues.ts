/** The words around a reference that say what it is. `§` stands for a reference; the text is in lower case. */
export type Cue = {
  meaning:
    "duplicate-of" | "duplicated-by" | "fixed-by" | "bisected" | "introduced-by" | "reverted" | "related";
  /** Matched against the words up to the reference, and those after it. Each that is given must fit. */
  before?: RegExp;
  after?: RegExp;
  /** The most that these words can claim. */
  atMost?: "expected" | "hedged";
};

const NOUN =
  "(?:the|a|an|either|my|this|that|recent|upstream|llvm|github|existing|open|closed|following|commits?|patch|change|revision|pr|pull request|issue|bug|merging|landing|merge of)";
const TO_REF = String.raw`(?:[ :,(<"-]+${NOUN}\b){0,4}[\s:,(<"*=>-]*$`;
/** "A fix for §" names the bug, and not its fix. */
const NOT_FOR_REF = String.raw`(?! for(?: issue| bug)?\s*$)`;
const WHERE =
  "(?: (?:now|already|upstream|here|(?:in|on|at|for) (?:the )?(?:trunk|main|master|head|tot|(?:clang|llvm)?[ -]?\\d[\\w.]*)(?: branch)?)){0,2}";
const THIS_BUG = String.raw`(?:this|it|all (?:the )?(?:reductions|reproducers|cases)|(?:the|this) (?:issue|bug|crash|problem|assert(?:ion)?|miscompile|regression))\b(?! (?:in|for) (?!me|us))`;
const ADVERBS = String.raw`^[\s)>,]*(?:(?:which|that|this|also|has|have|had|indeed|already|now|should|will|would|may|might|could|probably|likely|possibly|seems to|appears to|does|did|not|doesn't|didn't|does not) )*`;

const before = (words: string): RegExp => new RegExp(String.raw`(?:${words})${TO_REF}`);
const after = (words: string): RegExp => new RegExp(`${ADVERBS}(?:${words})`);

/** The first that fits wins. */
export const CUES: Cue[] = [
  // Bug § has been marked as a duplicate of this bug
  {
    meaning: "duplicated-by",
    after: after("(?:been marked as|is|was|be|looks like) a (?:duplicate|dupe?) of this"),
  },
  // Duplicate of §; closing as a dup of §; duplicates §
  {
    meaning: "duplicate-of",
    before: before(
      String.raw`\b(?:duplicated?|dupe?|dup\.)(?: (?:issue|bug|report))? (?:of|with|to)|\bduplicates\b|\bduplicate:|^duplicate|\bclos(?:e|ed|ing)\b[\w ]{0,20} in favou?r of|\bdup(?:ed|ing|licating)(?: this)? (?:to|against)`,
    ),
  },
  // the same issue as §; already reported in §
  {
    meaning: "duplicate-of",
    before: before(
      String.raw`\bsame (?:underlying |root )?(?:issue|bug|problem|cause) as(?: (?:reported|described))?(?: in)?|(?:^|\b(?:this|it|issue|bug)(?: is|'s| (?:\w+ ){1,2}be) )(?:probably |likely |exactly |essentially |basically )?(?:the )?same as|(?:^|\b(?:this|it)(?: is|'s| looks| seems) )(?:\w+ly )?(?:identical|equivalent) to|\balready (?:reported|tracked|filed) (?:in|as|by|at|here)`,
    ),
    atMost: "expected",
  },
  // Reverting § fixes it
  {
    meaning: "introduced-by",
    before: before(String.raw`\b(?:revert(?:ing)?(?: of)?|without|undoing|backing out)`),
    after: /\b(?:fix|resolve|solve|goes away|works|no longer)/,
  },
  // fix bisected to §; fixed on trunk, bisects to §
  {
    meaning: "fixed-by",
    before: before(
      String.raw`\bfix (?:was )?bisect(?:ed|s)? to|\bbisect(?:ed|ing)? the fix to|\b(?:no longer crash\w*|stop(?:s|ped) crashing|doesn't crash|(?:goes|went) away|disappear\w*|gone|fixed|works)(?: \w+){0,3} (?:after|since|as of|starting (?:with|from))|\bfirst (?:good|fixed) commit(?: is)?`,
    ),
    atMost: "hedged",
  },
  // Fixed by §; resolved on main with §
  {
    meaning: "fixed-by",
    before: before(
      String.raw`\b(?:fixed|resolved|solved|addressed|closed)${WHERE},? (?:(?:probably|maybe|likely|possibly|presumably|perhaps) )?(?:by|in|with|via|from|through|at|as part of)|\b(?:fixed|resolved)${WHERE}:|\bfixed (?:this|it) (?:in|with)|^fixed|\bfixed by commit\(s\) \|`,
    ),
  },
  // The fix landed in §; the fixing commit was §
  {
    meaning: "fixed-by",
    before: before(
      String.raw`\b(?:fix|patch) (?:has |was |is )?(?:been )?(?:landed|merged|committed|pushed)(?: (?:in|as|at|with))?|\b(?:landed|merged|committed|pushed) (?:a|the) fix(?: (?:in|as|at|with))?|\bfixing (?:commit|patch|change|pr)(?: (?:is|was)|:)|\b(?:commit|patch|change|pr) (?:that|which) fixe[sd] (?:this|it) (?:is|was)`,
    ),
  },
  // Proposed fix: §; I posted a patch at §
  {
    meaning: "fixed-by",
    before: before(
      String.raw`\b(?:proposed|candidate|potential|possible|tentative|attempted) (?:fix|patch)\b${NOT_FOR_REF}[\w ]{0,25}|\b(?:posted|sent|opened|submitted|created|uploaded|put up|have) an? (?:fix|patch|pr)\b${NOT_FOR_REF}[\w ]{0,25}|\bfixing (?:this |it )?in`,
    ),
    atMost: "hedged",
  },
  // The fix is §
  {
    meaning: "fixed-by",
    before: before(String.raw`(?:^|\bthe )fix(?: for this)?(?: is| was)?(?: (?:in|at|here))?(?=[:\s])`),
    atMost: "expected",
  },
  // § fixed this
  { meaning: "fixed-by", after: after(`(?:fixed|resolved|solved) ${THIS_BUG}`) },
  // § fixes this, which people also say of a patch that has not landed
  {
    meaning: "fixed-by",
    after: after(`(?:fix(?:es)?|resolves?|solves?) ${THIS_BUG}|is the fix\\b`),
    atMost: "expected",
  },
  {
    meaning: "fixed-by",
    after: after("is an? (?:candidate|proposed|possible|potential) fix"),
    atMost: "hedged",
  },
  // Bisected to §; git bisect points to §
  {
    meaning: "bisected",
    before: before(
      String.raw`\bbisect\w*\b[^§]{0,50}\b(?:to|at|shows|says|found|blames|identified|gives|reveals|culprit|that)|^bisect\w*:|\bbisect\w* (?:points|links|leads|says)\b[^§]{0,70}:`,
    ),
  },
  // Caused by §; regressed in §; started with §
  {
    meaning: "introduced-by",
    before: before(
      String.raw`(?:(?:^|\b(?:this|it|issue|bug|crash|problem|regression|failure|miscompil\w+) (?:\w+ ){0,3})introduced|\b(?:caused|exposed|triggered|broken|broke|regressed|regression|regressing))(?: this| it)? (?:by|in|with|from|since|after|at|was)|\b(?:started|starts|began)(?: (?:to )?(?:crash|fail|happen|assert)\w*)? (?:with|at|after|since|from|in)|\b(?:first bad|culprit|offending|guilty|problematic|regressing)(?: commit| patch| change)?(?: is| was| seems to be| was found to be)?|\b(?:commit|patch|change|pr) (?:which|that) (?:introduced|caused) ${THIS_BUG}(?: is| was)?|\b(?:is|was) due to`,
    ),
  },
  {
    meaning: "introduced-by",
    after: after(
      `(?:is the (?:commit|patch|change|pr) (?:that|which) )?(?:introduced|caused|broke|causes|exposed) ${THIS_BUG}|is the (?:first bad commit|breaking commit|culprit|cause)`,
    ),
  },
  // § was reverted; I reverted §
  { meaning: "reverted", after: after("(?:was|been|got|is) (?:\\w+ )?reverted") },
  { meaning: "reverted", before: before(String.raw`\b(?:reverted|had to revert)`) },
  // Similar to §; see also §
  {
    meaning: "related",
    before: before(
      String.raw`\b(?:relate[sd]?|similar|linked)(?: (?:issues?|bugs?|crash))?(?: (?:to|with|as))?|\bsame (?:\w+ ){1,2}as|\bsee(?: also)?|\bcf\.?|\b(?:split|forked) (?:out |off )?from|\b(?:reported|filed|tracked)(?: upstream)?(?: (?:in|as|at|here))?|\bupstream`,
    ),
  },
  { meaning: "related", after: after("(?:is|be|seems|looks) (?:\\w+ )?(?:related|similar)") },
];

/** "different from §", "§ is a separate issue" */
export const SET_APART = {
  before: /\b(?:unrelated|different|distinct|separate)(?: \w+)? (?:to|from|than) $/,
  after:
    /^\)? (?:is|was|seems|looks)(?: to be| like| \w+ly)? (?:unrelated\b|(?:an? (?:unrelated|different|distinct|separate)|another|not the same) (?:issue|bug|crash|problem))/,
};

export const NEGATION =
  /(?:\bnot|n't|\bnever|\bno longer|\bnor|\bneither|\bunlikely|\bdoubt)\b(?! (?:sure|certain|only))/;
export const DOUBT =
  /\b(?:may|maybe|might|must|could|probably|possibl[ey]|perhaps|likely|presumably|potential(?:ly)?|apparently|looks?|sounds?|seem(?:s|ed|ingly)?|appears?|suspect\w*|guess\w*|think|thought|feel|wonder\w*|hope\w*|assum\w+|not sure|unsure|if|whether|unless|partial(?:ly)?|partly|mostly|almost|supposed(?:ly)?|said|says|claim\w*|would|temporar\w+|locally)\b/;
export const EXPECTATION = /\b(?:should|will|can|believe|expect\w*|going to|to be|being|once)\b|'ll\b/;
/** The sentence is about another bug than the thread's own. */
export const OTHER_SUBJECT =
  /\b(?:that|another|other|similar|related|different|previous|earlier|original|first|second|third|former|latter|separate|old|initial) (?:\w+ ){0,2}(?:issue|bug|crash|problem|case|one|report|assertion|example|reproducer|part|failure)s?\b|\b(?:one|some|part|half|side) of\b|\b(?:which|that) (?:was|is|has|got|had|were)\b|\bsimilar\b|\bfor (?:the )?(?:\w+ )?(?:case|part)\b/;
/** "… but it still crashes", "…, which was reverted" */
export const TAKEN_BACK = /\b(?:but|however|though|although|except|revert\w*|still|only|partial\w*|or)\b/;
/** "The fix in § is invalid", "… did not help" */
export const REJECTED =
  /^\)? (?:(?:is|was|seems|looks|turned out)(?: to be| \w+ly)? (?:not|invalid|wrong|incorrect|incomplete|insufficient|broken|bad|a hack)|(?:does|did|is|was) ?(?:not|n't)|breaks|broke|cause[sd])\b/;
/** How a reply to one's own quoted words begins when it takes them back. */
export const RETRACTION =
  /^(?:(?:sorry|apologies)\b(?! for the (?:delay|late|noise))|oops|my (?:bad|mistake)|never ?mind|scratch that|(?:actually|hmm?),? no)\b|\b(?:i was wrong|i stand corrected|spoke too soon)\b/i;
export const GONE =
  /\b(?:go(?:es|ne)? away|went away|disappear\w*|no longer|fixed|(?:doesn't|does not) (?:happen|crash|reproduce))\b/;
/** These number things of their own: "operand #1", "comment #12". */
export const COUNTED_NOUN =
  /\b(?:frames?|operands?|results?|arg(?:ument)?s?|param(?:eter)?s?|attributes?|comments?|cases?|examples?|steps?|options?|lines?|items?|points?|tests?|threads?|builds?|attachments?|blocks?|regions?|elements?|candidates?|overloads?|calls?|pass|run|reproducers?) ?$/;
