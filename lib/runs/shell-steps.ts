/** Each step writes to a file whose name begins with `prefix`, since a pipe would hide how all but the last one ended. */
export function shellSteps(commands: string[], prefix: string): string {
  return commands
    .map((command, index) => {
      const input = index === 0 ? "/dev/null" : `"${prefix}.step${index}"`;
      const output = index === commands.length - 1 ? "/dev/null" : `"${prefix}.step${index + 1}"`;
      return `${command} <${input} >${output}`;
    })
    .join(" &&\n    ");
}
