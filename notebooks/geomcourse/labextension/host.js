// How the course's files are opened, read and written. The browser edition has its own ways for some.

import { inFolder } from "./paths.js";

// geomlib-course reads this file too, in cli/start.py.
const BOOKMARK = "where-i-stopped.json";

export function defaultHost({ commands, serviceManager: { contents } }) {
  // As a plain file, a notebook is not validated by the server, which would take far longer.
  async function read(path) {
    const { content } = await contents.get(path, { type: "file", format: "text", content: true });
    return typeof content === "string" ? JSON.parse(content) : content;
  }

  /** The entries of a folder, each with its `name`, `path` and `last_modified`. */
  const list = async (folder) => (await contents.get(folder, { content: true })).content;

  return {
    list,
    read,
    open: (path) => commands.execute("docmanager:open", { path }),

    /** `place` is `{chapter, cell, index}`: a file's name, and a cell's id and number. */
    async remember(place, folder) {
      const content = `${JSON.stringify(place)}\n`;
      await contents.save(inFolder(folder, BOOKMARK), { type: "file", format: "text", content });
    },

    // Asking for a file that is not there would put a warning in the learner's terminal.
    async recall(folder) {
      const file = (await list(folder)).find(({ name }) => name === BOOKMARK);
      return file ? read(file.path) : null;
    },
  };
}
