/** A chain is a run of commits, each the first parent of the next. */
export type GraphPosition = { chain: number; position: number };

export type Edge = GraphPosition & { parentChain: number; parentPosition: number };

/** For each chain, how many of its commits are ancestors of some commit, that commit included. */
export type Reach = Int32Array;

export function reaches(reach: Reach, place: GraphPosition): boolean {
  return (reach[place.chain] ?? 0) > place.position;
}

/** Ancestry without the commits: its size is that of the forks and merges, a few hundred in LLVM. */
export class Graph {
  private readonly edges = new Map<number, Edge[]>();
  private chains = 0;

  constructor(edges: Edge[]) {
    for (const edge of edges.toSorted((a, b) => a.position - b.position)) {
      const own = this.edges.get(edge.chain) ?? [];
      own.push(edge);
      this.edges.set(edge.chain, own);
      this.chains = Math.max(this.chains, edge.chain + 1, edge.parentChain + 1);
    }
  }

  isMerge({ chain, position }: GraphPosition): boolean {
    const parents = this.edges.get(chain)?.filter((edge) => edge.position === position).length ?? 0;
    return parents + (position > 0 ? 1 : 0) > 1;
  }

  reachOf(tip: GraphPosition): Reach {
    const reach = new Int32Array(Math.max(this.chains, tip.chain + 1));
    const followed = new Int32Array(reach.length);
    const pending = [tip];
    for (let place = pending.pop(); place; place = pending.pop()) {
      if (reaches(reach, place)) continue;
      reach[place.chain] = place.position + 1;
      const edges = this.edges.get(place.chain) ?? [];
      let next = followed[place.chain] ?? 0;
      for (let edge = edges[next]; edge && edge.position <= place.position; edge = edges[++next]) {
        pending.push({ chain: edge.parentChain, position: edge.parentPosition });
      }
      followed[place.chain] = next;
    }
    return reach;
  }
}
