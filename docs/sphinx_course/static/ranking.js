// Sphinx puts the library's functions first. A reader who names a topic wants its chapter.

const CHAPTER_BONUS = 10;
const TITLE_BONUS = 100;

Scorer.score = ([page, title, anchor, , score]) => {
  if (!page.startsWith("notebooks/")) return score;
  const words =
    new URLSearchParams(location.search)
      .get("q")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? [];
  // The file's name has the standard name where the title is a question.
  const names = `${page.replace("notebooks/", "")} ${title}`.toLowerCase();
  const isAboutIt = !anchor && words.every((word) => names.includes(word));
  return score + CHAPTER_BONUS + (isAboutIt ? TITLE_BONUS : 0);
};
