/** A small seeded generator (SplitMix32). The same seeds give the same numbers on any machine. */
export class Random {
  private state: number;

  constructor(...seeds: number[]) {
    this.state = 0;
    for (const seed of seeds) this.state = Math.floor(this.next() * 2 ** 32) ^ seed;
  }

  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Below `limit`, with rank n about as likely as 1/(n + flatness): Zipf's law. */
  skewed(limit: number, flatness = 1): number {
    return Math.floor(flatness * ((limit + flatness) / flatness) ** this.next() - flatness);
  }

  /** A size with a long tail, as those of reports have. */
  around(median: number): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
    return Math.ceil(median * Math.exp(0.8 * normal));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  hex(digits: number): string {
    return this.times(digits, () => this.below(16).toString(16)).join("");
  }

  times<T>(count: number, make: (index: number) => T): T[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }
}
