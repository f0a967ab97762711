-- CreateIndex
CREATE INDEX "Commit_repo_date_idx" ON "Commit"("repo", "date");
