import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { thread } from "@/lib/sources/testing/threads";
import { readReproducers } from "./read-reproducers";

function linkTo(source: string): string {
  const state = JSON.stringify({ sessions: [{ language: "c", source, compilers: [] }] });
  return `https://godbolt.org/clientstate/${deflateSync(state).toString("base64url")}`;
}

const filesIn = (...comments: string[]) =>
  readReproducers(thread({ comments }), []).flatMap(({ files }) => files);

test("a link is unpacked only up to a size, and a thread's only up to a number", () => {
  expect(filesIn(linkTo("int a;"))).toMatchObject([{ text: "int a;" }]);
  expect(filesIn(linkTo("int a;".repeat(100_000)))).toEqual([]);
  expect(filesIn(...Array.from({ length: 30 }, (_, index) => linkTo(`int a${index};`)))).toHaveLength(20);
});
