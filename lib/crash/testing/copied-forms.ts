const eachLine = (change: (line: string, index: number) => string) => (log: string) =>
  log.split("\n").map(change).join("\n");

const pad = (number: number) => String(number % 60).padStart(2, "0");

/** As a terminal does: at one column, in mid-word. */
export const cutAt = (width: number) =>
  eachLine((line) => line.match(new RegExp(`.{1,${width}}`, "g"))?.join("\n") ?? "");

/** As a mail program does: at spaces, with a longer word on a line of its own. */
export const wrapAt = (width: number) =>
  eachLine((line) => {
    const rows: string[] = [];
    for (const word of line.match(/\s*\S+/g) ?? []) {
      const last = rows.at(-1);
      if (last !== undefined && last.length + word.length <= width) rows[rows.length - 1] = last + word;
      else rows.push(last === undefined ? word : word.trimStart());
    }
    return rows.join("\n");
  });

/** As `fold -s` does: after a space, which stays, or else in mid-word. */
export const foldAt = (width: number) =>
  eachLine(
    (line) => line.match(new RegExp(`.{1,${width}}$|.{0,${width - 1}} |.{${width}}`, "gs"))?.join("\n") ?? "",
  );

/** What a build system or a mail program puts before each line. */
export const PREFIXES: Record<string, (log: string) => string> = {
  "mail quoting": eachLine((line) => `> ${line}`),
  "nested mail quoting": eachLine((line) => `> >> ${line}`),
  indentation: eachLine((line) => `    ${line}`),
  "GitHub Actions": eachLine((line, index) => `2025-03-01T10:00:${pad(index)}.1234567Z ${line}`),
  "gh run view --log": eachLine(
    (line, index) => `linux (x64)\tRun tests\t2025-03-01T10:00:${pad(index)}.1234567Z ${line}`,
  ),
  Jenkins: eachLine((line, index) => `[2025-03-01T10:00:${pad(index)}.123Z] ${line}`),
  ctest: eachLine((line) => `17: ${line}`),
  "docker build": eachLine((line, index) => `#12 ${index}.45 ${line}`),
  "docker compose": eachLine((line) => `builder-1  | ${line}`),
  lit: eachLine((line) => `# | ${line}`),
  MSBuild: eachLine((line) => `2>${line}`),
  nix: eachLine((line) => `shader-compiler> ${line}`),
  "a Firefox build": eachLine(
    (line, index) => `${String(9 + (index >> 2)).padStart(2)}:${pad(index)}.41 ${line}`,
  ),
  "Open Build Service": eachLine((line, index) => `[${String(95 + index).padStart(5)}s] ${line}`),
  BitBake: eachLine((line) => `| ${line}`),
  Maven: eachLine((line, index) => `[${index % 3 ? "INFO" : "ERROR"}] ${line}`),
  "a build script": eachLine((line) => `cargo:warning=${line}`),
  journalctl: eachLine((line, index) => `Mar 01 10:00:${pad(index)} builder make[4242]: ${line}`),
};

/** What changes characters, and leaves the lines where they are. */
export const DAMAGE: Record<string, (log: string) => string> = {
  CRLF: (log) => log.replaceAll("\n", "\r\n"),
  "byte-order mark": (log) => `\uFEFF${log}`,
  "terminal colours": eachLine(
    (line) => `\x1b[1m${line.replace(/error|0x\w+/, "\x1b[0;1;31m$&\x1b[0m")}\x1b[0m\x1b[K`,
  ),
  "HTML entities": (log) =>
    log
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
      .replaceAll('"', "&quot;")
      .replaceAll("'", "&#39;"),
  "zero-width spaces": (log) => log.replaceAll(/[#@!]/g, "$&\u200B"),
  "no-break spaces": (log) => log.replaceAll(" ", "\u00A0"),
  "tabs as spaces": (log) => log.replaceAll("\t", "      "),
  "trailing spaces": eachLine((line) => `${line}  `),
};

/** What changes the lines themselves. */
export const LAYOUTS: Record<string, (log: string) => string> = {
  "cut at 80 columns": cutAt(80),
  "cut at 120 columns": cutAt(120),
  "folded at 80 columns": foldAt(80),
  "wrapped at 80 columns": wrapAt(80),
  "wrapped at 72 columns": wrapAt(72),
  "wrapped at 70 columns where longer than 78": eachLine((line) =>
    line.length > 78 ? wrapAt(70)(line) : line,
  ),
  "build output between frames": eachLine((line, index) =>
    /^ *#\d+ +0x/.test(line) && index % 3 === 0
      ? `[${index}/900] Building CXX object src/unit${index}.cpp.o\n${line}`
      : line,
  ),
  "other addresses": (log) => log.replaceAll(/\b0x0000(?:7f|55|56)/g, "0x00003e"),
  "a blank line after each": (log) => log.replaceAll(/^ *#\d.*\n/gm, "$&\n"),
};
