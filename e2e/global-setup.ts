export { setup as default } from "@/lib/db/testing/template";
