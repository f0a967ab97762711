export { ReportNotFound as default } from "@/components/layout/report-not-found";
