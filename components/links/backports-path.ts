export function backportsPath(repo: string, target?: string, page = 1): string {
  return `/backports?${new URLSearchParams({ repo, ...(target && { target }), ...(page > 1 && { page: String(page) }) })}`;
}
