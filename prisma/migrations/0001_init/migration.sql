-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT true,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "queueSeenAt" TIMESTAMP(3),
    "queueSince" TIMESTAMP(3),

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "digest" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("digest")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Secret" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Secret_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Repository" (
    "repo" TEXT NOT NULL,
    "mainBranch" TEXT NOT NULL,
    "branchPattern" TEXT,
    "tagPattern" TEXT,
    "readAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("repo")
);

-- CreateTable
CREATE TABLE "GitRef" (
    "repo" TEXT NOT NULL,
    "isTag" BOOLEAN NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "date" TIMESTAMP(3),
    "clone" TEXT NOT NULL,

    CONSTRAINT "GitRef_pkey" PRIMARY KEY ("repo","isTag","name")
);

-- CreateTable
CREATE TABLE "Commit" (
    "id" SERIAL NOT NULL,
    "repo" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "author" TEXT,
    "date" TIMESTAMP(3),
    "message" TEXT NOT NULL,
    "chain" INTEGER,
    "position" INTEGER,

    CONSTRAINT "Commit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CommitEdge" (
    "repo" TEXT NOT NULL,
    "chain" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "parentChain" INTEGER NOT NULL,
    "parentPosition" INTEGER NOT NULL,

    CONSTRAINT "CommitEdge_pkey" PRIMARY KEY ("repo","chain","position","parentChain","parentPosition")
);

-- CreateTable
CREATE TABLE "CommitToken" (
    "token" TEXT NOT NULL,
    "commitId" INTEGER NOT NULL,

    CONSTRAINT "CommitToken_pkey" PRIMARY KEY ("token","commitId")
);

-- CreateTable
CREATE TABLE "ThreadClaims" (
    "slug" TEXT NOT NULL,
    "facts" JSONB NOT NULL,

    CONSTRAINT "ThreadClaims_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "ThreadToken" (
    "token" TEXT NOT NULL,
    "slug" TEXT NOT NULL,

    CONSTRAINT "ThreadToken_pkey" PRIMARY KEY ("token","slug")
);

-- CreateTable
CREATE TABLE "LinkDependency" (
    "token" TEXT NOT NULL,
    "slug" TEXT NOT NULL,

    CONSTRAINT "LinkDependency_pkey" PRIMARY KEY ("token","slug")
);

-- CreateTable
CREATE TABLE "Link" (
    "slug" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "targetSlug" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "evidence" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "Link_pkey" PRIMARY KEY ("slug","kind","targetSlug")
);

-- CreateTable
CREATE TABLE "Fix" (
    "slug" TEXT NOT NULL,
    "ref" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "isBackported" BOOLEAN NOT NULL DEFAULT false,
    "repo" TEXT,
    "change" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Fix_pkey" PRIMARY KEY ("slug","ref")
);

-- CreateTable
CREATE TABLE "Crash" (
    "id" SERIAL NOT NULL,
    "reportId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "signature" TEXT NOT NULL,
    "signatureHash" TEXT NOT NULL,

    CONSTRAINT "Crash_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Profile" (
    "id" BIGINT NOT NULL,
    "reportId" INTEGER NOT NULL,
    "position" INTEGER,
    "content" TEXT NOT NULL,
    "counted" INTEGER[],
    "posted" INTEGER[],

    CONSTRAINT "Profile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Term" (
    "hash" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "Term_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Posting" (
    "term" INTEGER NOT NULL,
    "profileId" BIGINT NOT NULL,

    CONSTRAINT "Posting_pkey" PRIMARY KEY ("term","profileId")
);

-- CreateTable
CREATE TABLE "Copy" (
    "slug" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "changedAt" TIMESTAMP(3),

    CONSTRAINT "Copy_pkey" PRIMARY KEY ("slug","origin","part")
);

-- CreateTable
CREATE TABLE "Alias" (
    "alias" TEXT NOT NULL,
    "slug" TEXT NOT NULL,

    CONSTRAINT "Alias_pkey" PRIMARY KEY ("alias")
);

-- CreateTable
CREATE TABLE "Unsettled" (
    "slug" TEXT NOT NULL,

    CONSTRAINT "Unsettled_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "Report" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sortKey" TEXT NOT NULL,
    "project" TEXT,
    "title" TEXT NOT NULL,
    "state" TEXT,
    "labels" TEXT[],
    "createdAt" TIMESTAMP(3),
    "closedAt" TIMESTAMP(3),
    "importedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "isExample" BOOLEAN NOT NULL,
    "rulesVersion" INTEGER NOT NULL,
    "kind" TEXT,
    "message" TEXT,
    "topFrame" TEXT,
    "file" TEXT,
    "tool" TEXT,
    "version" TEXT,
    "pass" TEXT,
    "architecture" TEXT,
    "signatureHash" TEXT,
    "broadByRule" TEXT,
    "broadReason" TEXT,
    "status" TEXT NOT NULL DEFAULT 'unknown',
    "groupSlug" TEXT,
    "firmSlug" TEXT,
    "groupReason" JSONB,

    CONSTRAINT "Report_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Group" (
    "slug" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "openCount" INTEGER NOT NULL,
    "faceSlug" TEXT NOT NULL,
    "isFixed" BOOLEAN NOT NULL,
    "lastSeen" TIMESTAMP(3),

    CONSTRAINT "Group_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "slugs" TEXT[],
    "action" JSONB NOT NULL,
    "actor" TEXT NOT NULL,
    "reason" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "undoneAt" TIMESTAMP(3),
    "undoneBy" TEXT,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchEntry" (
    "reportId" INTEGER NOT NULL,
    "document" tsvector NOT NULL,
    "facets" TEXT[],
    "standing" TEXT[],
    "textLength" INTEGER NOT NULL,
    "byKey" TEXT NOT NULL,
    "byCreated" TEXT NOT NULL,
    "byClosed" TEXT NOT NULL,
    "byTitle" TEXT NOT NULL,
    "byFrame" TEXT NOT NULL,
    "byPass" TEXT NOT NULL,
    "byTool" TEXT NOT NULL,
    "byVersion" TEXT NOT NULL,

    CONSTRAINT "SearchEntry_pkey" PRIMARY KEY ("reportId")
);

-- CreateTable
CREATE TABLE "SearchText" (
    "reportId" INTEGER NOT NULL,
    "words" TEXT NOT NULL,

    CONSTRAINT "SearchText_pkey" PRIMARY KEY ("reportId")
);

-- CreateTable
CREATE TABLE "SearchValue" (
    "typed" BYTEA NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "SearchValue_pkey" PRIMARY KEY ("typed","value")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "location" TEXT NOT NULL,
    "options" JSONB NOT NULL,
    "cursor" JSONB,
    "addedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),
    "run" JSONB,
    "syncedAt" TIMESTAMP(3),
    "totalAdded" INTEGER NOT NULL DEFAULT 0,
    "isRequested" BOOLEAN NOT NULL DEFAULT false,
    "leaseHolder" TEXT,
    "leaseEndsAt" TIMESTAMP(3),

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_digest_key" ON "ApiToken"("digest");

-- CreateIndex
CREATE UNIQUE INDEX "Commit_hash_repo_key" ON "Commit"("hash", "repo");

-- CreateIndex
CREATE UNIQUE INDEX "Commit_repo_chain_position_key" ON "Commit"("repo", "chain", "position");

-- CreateIndex
CREATE INDEX "CommitToken_commitId_idx" ON "CommitToken"("commitId");

-- CreateIndex
CREATE INDEX "ThreadToken_slug_idx" ON "ThreadToken"("slug");

-- CreateIndex
CREATE INDEX "LinkDependency_slug_idx" ON "LinkDependency"("slug");

-- CreateIndex
CREATE INDEX "Link_targetSlug_idx" ON "Link"("targetSlug");

-- CreateIndex
CREATE INDEX "Fix_ref_idx" ON "Fix"("ref");

-- CreateIndex
CREATE INDEX "Fix_repo_status_idx" ON "Fix"("repo", "status");

-- CreateIndex
CREATE UNIQUE INDEX "Crash_reportId_position_key" ON "Crash"("reportId", "position");

-- CreateIndex
CREATE INDEX "Profile_reportId_idx" ON "Profile"("reportId");

-- CreateIndex
CREATE INDEX "Alias_slug_idx" ON "Alias"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "Report_slug_key" ON "Report"("slug");

-- CreateIndex
CREATE INDEX "Report_signatureHash_idx" ON "Report"("signatureHash");

-- CreateIndex
CREATE INDEX "Report_groupSlug_idx" ON "Report"("groupSlug");

-- CreateIndex
CREATE INDEX "Report_rulesVersion_idx" ON "Report"("rulesVersion");

-- CreateIndex
CREATE INDEX "Group_size_slug_idx" ON "Group"("size", "slug");

-- CreateIndex
CREATE INDEX "Group_openCount_slug_idx" ON "Group"("openCount", "slug");

-- CreateIndex
CREATE INDEX "Group_lastSeen_slug_idx" ON "Group"("lastSeen", "slug");

-- CreateIndex
CREATE INDEX "Decision_slugs_idx" ON "Decision" USING GIN ("slugs");

-- CreateIndex
CREATE INDEX "SearchEntry_document_idx" ON "SearchEntry" USING GIN ("document");

-- CreateIndex
CREATE INDEX "SearchEntry_byKey_idx" ON "SearchEntry"("byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byCreated_byKey_idx" ON "SearchEntry"("byCreated", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byClosed_byKey_idx" ON "SearchEntry"("byClosed", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byTitle_byKey_idx" ON "SearchEntry"("byTitle", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byFrame_byKey_idx" ON "SearchEntry"("byFrame", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byPass_byKey_idx" ON "SearchEntry"("byPass", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byTool_byKey_idx" ON "SearchEntry"("byTool", "byKey");

-- CreateIndex
CREATE INDEX "SearchEntry_byVersion_byKey_idx" ON "SearchEntry"("byVersion", "byKey");

-- CreateIndex
CREATE UNIQUE INDEX "Source_kind_location_key" ON "Source"("kind", "location");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GitRef" ADD CONSTRAINT "GitRef_repo_fkey" FOREIGN KEY ("repo") REFERENCES "Repository"("repo") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Crash" ADD CONSTRAINT "Crash_reportId_fkey" FOREIGN KEY ("reportId") REFERENCES "Report"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchEntry" ADD CONSTRAINT "SearchEntry_reportId_fkey" FOREIGN KEY ("reportId") REFERENCES "Report"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchText" ADD CONSTRAINT "SearchText_reportId_fkey" FOREIGN KEY ("reportId") REFERENCES "SearchEntry"("reportId") ON DELETE CASCADE ON UPDATE CASCADE;
