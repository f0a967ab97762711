ALTER TABLE "Group" DROP COLUMN "isFixed";
ALTER TABLE "SearchEntry" RENAME COLUMN "standing" TO "statusTerms";
