// The names of the course's files.

export const fileName = (path) => path.split("/").at(-1);

export const folderOf = (path) => path.split("/").slice(0, -1).join("/");

export const inFolder = (folder, name) => (folder ? `${folder}/${name}` : name);

/** A learner's spare copy, such as "01_ccw-Copy1.ipynb", is not one of the course's chapters. */
export const isChapterFile = (name) => /^\d\d_\w+\.ipynb$/.test(name);

export const chapterNumber = (name) => Number(name.slice(0, 2));

export const isWelcome = (name) => isChapterFile(name) && chapterNumber(name) === 0;
