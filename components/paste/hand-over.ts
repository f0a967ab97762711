/** Carries a log from the search box to the home page in memory, so that it reaches no URL and no storage. */
let waiting: string | null = null;
let receiver: ((text: string) => void) | null = null;

export function handOverPaste(text: string): void {
  if (receiver) receiver(text);
  else waiting = text;
}

/** Calls `receive` with a log that is waiting and with any later one, until the returned function is called. */
export function receivePastes(receive: (text: string) => void): () => void {
  receiver = receive;
  if (waiting !== null) receive(waiting);
  waiting = null;
  return () => {
    receiver = null;
  };
}
