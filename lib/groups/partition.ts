import type { JoinKind, Member, Pair } from "./types";

export type Join = { kind: JoinKind; between: Pair; fix?: string };

type Part = { slugs: string[]; fixes: Set<string>; keptApartFrom: string[] };

/** Both have fixes, and none in common. */
export function areDifferentFixes(left: Set<string>, right: Set<string>): boolean {
  return left.size > 0 && right.size > 0 && ![...left].some((fix) => right.has(fix));
}

/** Sets of reports that grow by joins, and refuse a join that would unite different bugs. */
export class Partition {
  private readonly parts = new Map<string, Part>();
  readonly joins: Join[] = [];

  constructor(members: Member[], separations: Pair[]) {
    for (const { slug, fixes } of members) this.partOf(slug).fixes = new Set(fixes);
    for (const [left, right] of separations) {
      this.partOf(left).keptApartFrom.push(right);
      this.partOf(right).keptApartFrom.push(left);
    }
  }

  /** Whether the two are together afterwards. */
  join(join: Join): boolean {
    const [left, right] = [this.partOf(join.between[0]), this.partOf(join.between[1])];
    if (left === right) return true;
    const [small, large] = left.slugs.length < right.slugs.length ? [left, right] : [right, left];
    if (small.keptApartFrom.some((slug) => this.partOf(slug) === large)) return false;
    if (join.kind === "signature" && areDifferentFixes(small.fixes, large.fixes)) return false;
    for (const slug of small.slugs) {
      large.slugs.push(slug);
      this.parts.set(slug, large);
    }
    for (const fix of small.fixes) large.fixes.add(fix);
    for (const slug of small.keptApartFrom) large.keptApartFrom.push(slug);
    this.joins.push(join);
    return true;
  }

  /** Adds each report to the first set, among those of the reports before it, that does not refuse it. */
  joinAll(slugs: string[], join: Omit<Join, "between">): void {
    const firsts: string[] = [];
    for (const slug of slugs) {
      if (!firsts.some((first) => this.join({ ...join, between: [slug, first] }))) firsts.push(slug);
    }
  }

  /** For each of the slugs, the first of them that is in the same set: the name of that set. */
  firstSlugs(slugs: string[]): Map<string, string> {
    const firstOf = new Map(slugs.toReversed().map((slug) => [this.partOf(slug), slug]));
    return new Map(slugs.map((slug) => [slug, firstOf.get(this.partOf(slug)) ?? slug]));
  }

  private partOf(slug: string): Part {
    const part = this.parts.get(slug) ?? { slugs: [slug], fixes: new Set(), keptApartFrom: [] };
    this.parts.set(slug, part);
    return part;
  }
}
