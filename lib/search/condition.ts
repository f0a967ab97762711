/** A test of an entry's terms, written as a PostgreSQL tsquery. */
export type Condition = string;

export const hasTerm = (term: string): Condition => `'${term.replace(/['\\]/g, "$&$&")}'`;

export const hasTermStarting = (start: string): Condition => `${hasTerm(start)}:*`;

export const allOf = (conditions: Condition[]): Condition => `(${conditions.join(" & ")})`;

export const anyOf = (conditions: Condition[]): Condition => `(${conditions.join(" | ")})`;

export const not = (condition: Condition): Condition => `!(${condition})`;
