/** A list page's whole state, as it stands in the URL. */
export type View = Partial<Record<(typeof VIEW_PARAMETERS)[number], string>>;

export type SearchParameters = Record<string, string | string[] | undefined>;

const VIEW_PARAMETERS = ["q", "show", "sort", "order", "columns", "cursor"] as const;

export function readView(parameters: SearchParameters): View {
  return Object.fromEntries(VIEW_PARAMETERS.map((name) => [name, [parameters[name]].flat()[0]]));
}

/** Any change but of columns starts from the first page. */
export function viewPath(page: string, view: View, change: View = {}): string {
  const changed: View = { ...view, ...("columns" in change ? {} : { cursor: undefined }), ...change };
  const query = new URLSearchParams(
    VIEW_PARAMETERS.flatMap((name) => (changed[name] ? [[name, changed[name]]] : [])),
  ).toString();
  return query ? `${page}?${query}` : page;
}

/** A value from a URL that someone may have edited: one of the choices, or none. */
export function oneOf<Choice extends string>(choices: readonly Choice[], value?: string): Choice | undefined {
  return choices.find((choice) => choice === value);
}
