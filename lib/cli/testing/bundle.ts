/** Tests run the CLI as users do, bundled. Bundling takes a second, so it is done afresh for each run. */
export async function setup() {
  await import("@/scripts/build-cli");
}
