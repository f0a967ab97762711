const cleanUps: (() => Promise<void>)[] = [];

export function onFinish(cleanUp: () => Promise<void>): void {
  cleanUps.push(cleanUp);
}

export async function finish(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}
