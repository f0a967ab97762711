import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectGithub } from "../github/client";
import { readRepository } from "../github/read-repository";
import { json, startGithub } from "../github/testing/fake-github";
import { REPO } from "../github/testing/model";
import { readUrl } from "../read-url";
import { type Answer, collect, QUICK, serve } from "../remote/testing/server";
import { LINKED_BYTES } from "./fetch-link";
import { withLinkedReproducers } from "./with-linked-reproducers";

const EXPLORER = "https://godbolt.org/z/Ab3_x";
const FILE = "https://github.com/user-attachments/files/12/case.zip";
const SOURCE = "define void @f() { ret void }\n";
const state = (...compilers: object[]) =>
  json({ sessions: [{ language: "llvm", source: SOURCE, compilers }] });

/** An issue with this body. One server on loopback stands in for every host but the API, keyed by "host/path". */
async function start(body: string, pages: Record<string, Answer>) {
  const github = await startGithub();
  github.model.add({ body });
  const web = await serve(({ url }) => pages[url.pathname.slice(1)] ?? { status: 404 });
  const realFetch = fetch;
  vi.stubGlobal("fetch", (url: URL, init: RequestInit) =>
    realFetch(url.origin === github.site.origin ? url : `${web.origin}/${url.host}${url.pathname}`, init),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  return { ...github, web };
}

async function read(fetchReproducers = true) {
  const { threads, failures } = await collect(readUrl(`${REPO}#1`, { ...QUICK, fetchReproducers }));
  return { attachments: threads[0]?.posts[0]?.attachments, failures, threads };
}

test("nothing is fetched unless the operator asks", async () => {
  const { web } = await start(`${EXPLORER} ${FILE}`, {});
  expect((await read(false)).threads).toHaveLength(1);
  expect(web.requests).toEqual([]);
});

test("Compiler Explorer, a gist and an attachment give their files, and only the API sees the token", async () => {
  const gist = "https://gist.github.com/reporter/0123abcd";
  const { model, web } = await start(`See ${EXPLORER}, ${gist} and [case.zip](${FILE}).`, {
    "godbolt.org/api/shortlinkinfo/Ab3_x": state(
      { id: "llctrunk", options: "-O1" },
      { id: "llc1810", options: "-O1" },
    ),
    "github.com/user-attachments/files/12/case.zip": {
      status: 302,
      headers: { location: "https://objects.githubusercontent.com/12?key=1" },
    },
    "objects.githubusercontent.com/12": {
      body: zipSync({ "case.c": strToU8("int x;\n"), "case.o": new Uint8Array(8) }),
    },
  });
  model.gists.set("0123abcd", { "big.mlir": "module {}\n" });
  expect((await read()).attachments).toEqual([
    { name: "example.ll", text: SOURCE, url: EXPLORER, command: "llc -O1 example.ll" },
    { name: "big.mlir", text: "module {}\n", url: gist },
    { name: "case.c", text: "int x;\n", url: FILE },
  ]);
  expect(web.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined, undefined]);
});

test("compilers that differ give no command, since the link does not say which one crashes", async () => {
  await start(EXPLORER, {
    "godbolt.org/api/shortlinkinfo/Ab3_x": state(
      { id: "llctrunk", options: "-O0" },
      { id: "llctrunk", options: "-O2" },
    ),
  });
  expect((await read()).attachments).toEqual([{ name: "example.ll", text: SOURCE, url: EXPLORER }]);
});

test("no other host is asked, by a link or a redirect", async () => {
  const { web } = await start(`https://example.org/z/abc https://godbolt.org.example.org/z/abc ${FILE}`, {
    "github.com/user-attachments/files/12/case.zip": {
      status: 302,
      headers: { location: "https://example.org/case.zip" },
    },
  });
  expect(await read()).toMatchObject({
    attachments: undefined,
    failures: [expect.stringContaining("outside the source")],
  });
  expect(web.takePaths()).toEqual(["/github.com/user-attachments/files/12/case.zip"]);
});

test("dead links and large files stay links, without a failure", async () => {
  await start(
    `${EXPLORER} https://gist.github.com/0123abcd https://github.com/user-attachments/files/1/a.txt`,
    {
      "github.com/user-attachments/files/1/a.txt": { body: "x".repeat(LINKED_BYTES + 1) },
    },
  );
  expect(await read()).toMatchObject({ attachments: undefined, failures: [], threads: [{}] });
});

test("a host that is down is reported, and soon left alone", async () => {
  const { web } = await start(
    ["a", "b", "c", "d", "e"].map((id) => `https://godbolt.org/z/${id}`).join(" "),
    {},
  );
  web.intercept = () => ({ status: 503 });
  expect((await read()).failures).toHaveLength(5);
  expect(new Set(web.takePaths()).size).toBe(3);
});

test("what an earlier sync fetched is kept and not fetched again", async () => {
  const { web } = await start(EXPLORER, {});
  const stored = [{ name: "example.ll", text: SOURCE, url: EXPLORER }];
  const items = withLinkedReproducers(readRepository(connectGithub({}), REPO), {}, () =>
    Promise.resolve(stored),
  );
  expect((await collect(items)).threads[0]?.posts[0]?.attachments).toEqual(stored);
  expect(web.requests).toEqual([]);
});
