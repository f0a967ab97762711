const MOST_CHARACTERS = 256;

const wordsOf = (text: string) => text.toLowerCase().match(/\w+/g) ?? [];

/** A stand-in for GitHub's issue search that matches whole words and quoted phrases only, and ranks nothing. */
export function searchOver<Issue>(issues: Issue[], textOf: (issue: Issue) => string) {
  const indexed = issues.map((issue) => {
    const words = wordsOf(textOf(issue));
    return { issue, words: new Set(words), text: ` ${words.join(" ")} ` };
  });
  return (query: string): Issue[] => {
    if (query.length > MOST_CHARACTERS) throw new Error(`GitHub refuses a query this long: ${query}`);
    const terms = query.match(/"[^"]*"|\S+/g) ?? [];
    if (terms.some((term) => /^(?:AND|OR|NOT|-.*)$/.test(term))) throw new Error(`An operator in ${query}`);
    const phrases = terms.filter((term) => !/^(?:repo|is):/.test(term)).map(wordsOf);
    const holds = ({ words, text }: (typeof indexed)[number], phrase: string[]) =>
      phrase.every((word) => words.has(word)) &&
      (phrase.length < 2 || text.includes(` ${phrase.join(" ")} `));
    return indexed.filter((one) => phrases.every((phrase) => holds(one, phrase))).map(({ issue }) => issue);
  };
}
