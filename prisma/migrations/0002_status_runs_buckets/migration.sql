-- AlterTable
ALTER TABLE "Group" DROP COLUMN "isFixed",
ADD COLUMN     "status" TEXT,
ADD COLUMN     "statusSlug" TEXT;

-- AlterTable
ALTER TABLE "Report" ADD COLUMN     "goneSince" TEXT,
ADD COLUMN     "inherited" JSONB,
ADD COLUMN     "ownStatus" JSONB;

-- AlterTable
ALTER TABLE "SearchEntry" RENAME COLUMN "standing" TO "statusTerms";

-- CreateTable
CREATE TABLE "Unread" (
    "slug" TEXT NOT NULL,
    "turn" SERIAL NOT NULL,
    "problem" TEXT,
    "failedUnder" INTEGER,

    CONSTRAINT "Unread_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "Run" (
    "slug" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "toolchain" TEXT NOT NULL,
    "toolchainDigest" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "revision" TEXT,
    "hasAssertions" BOOLEAN NOT NULL,
    "reproducer" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "output" TEXT NOT NULL,
    "ranAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "outcome" TEXT NOT NULL,
    "reason" TEXT,
    "reportedAssertion" BOOLEAN NOT NULL,
    "reportedVersion" TEXT,
    "judgedBy" TEXT NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("slug","id")
);

-- CreateTable
CREATE TABLE "Bucket" (
    "id" TEXT NOT NULL,
    "log" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "rulesVersion" INTEGER NOT NULL,
    "counts" JSONB NOT NULL,
    "firstSeen" TIMESTAMP(3) NOT NULL,
    "lastSeen" TIMESTAMP(3) NOT NULL,
    "builds" TEXT[],
    "input" TEXT,
    "inputName" TEXT,
    "newIn" TEXT,
    "outlived" TEXT,
    "isIgnored" BOOLEAN NOT NULL DEFAULT false,
    "filedAs" TEXT,
    "upstream" JSONB,
    "matchedWith" TEXT,
    "matchedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Bucket_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Unread_turn_key" ON "Unread"("turn");

-- CreateIndex
CREATE INDEX "Bucket_identity_idx" ON "Bucket"("identity");

-- CreateIndex
CREATE INDEX "Commit_repo_date_idx" ON "Commit"("repo", "date");
