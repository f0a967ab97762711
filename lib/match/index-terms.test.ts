import { expect, test } from "vitest";
import { crashIn } from "@/lib/signature/testing/logs";
import { featuresOf } from "./features";
import { countedTerms, planProbes, postedTerms } from "./index-terms";
import { profileOf } from "./profile";
import { hashTerm } from "./terms";

const frames = Array.from({ length: 300 }, (_, index) => `llvm::Folder::step${index}`);
const features = featuresOf(profileOf(crashIn({ frames }), null));

test("a lookup reads a bounded number of postings, and a rare term's list whole", () => {
  const rare = hashTerm("frame", "llvm::Folder::step9");
  const counts = new Map([...countedTerms(features)].map((term) => [term, term === rare ? 40 : 1_000_000]));
  const probes = planProbes(features, counts);
  expect(probes[0]).toMatchObject({ term: rare, length: 40 });
  expect(probes.reduce((sum, { length }) => sum + length, 0)).toBeLessThanOrEqual(6_000);
});

test("a deep stack adds few postings, and each posted term is counted", () => {
  const posted = [...postedTerms(features)];
  expect(posted.length).toBeLessThan(60);
  expect([...countedTerms(features)]).toEqual(expect.arrayContaining(posted));
});
