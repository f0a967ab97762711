/** A log to look up, or null to start afresh. */
type Handed = string | null;

/** Carries a log from the header to the home page in memory, so that it reaches no URL and no storage. */
let waiting: Handed | undefined;
let receiver: ((text: Handed) => void) | null = null;

export function handOverPaste(text: Handed): void {
  if (receiver) receiver(text);
  else waiting = text;
}

/** Calls `receive` with a log that is waiting and with any later one, until the returned function is called. */
export function receivePastes(receive: (text: Handed) => void): () => void {
  receiver = receive;
  if (waiting !== undefined) receive(waiting);
  waiting = undefined;
  return () => {
    receiver = null;
  };
}
