// Gives Pyodide the files that ../file_system.py wrote. Those that the course seldom needs start
// empty, and are fetched when Python first opens them.

const EIO = 29; // Emscripten's number for an input or output error.

/** `gzip` is the bundle's bytes. */
export async function readBundle(gzip) {
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const { first, later } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const contents = first.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
  return { first: contents, later: new Map(Object.entries(later)) };
}

/** `fetchLater(name)` returns a file's bytes at once, because Python cannot wait for a promise. */
export function install(FS, { first, later }, fetchLater) {
  const folders = new Set();
  for (const [path, content] of [...first, ...[...later.keys()].map((path) => [path, ""])]) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
  onOpening(FS, (path) => {
    if (!later.has(path)) return;
    const content = fetchLater(later.get(path));
    later.delete(path);
    FS.writeFile(path, content);
  });
}

/** Calls `prepare` with the full path of each file that is opened, before any of it is read. */
export function onOpening(FS, prepare) {
  const { open } = FS;
  FS.open = (...args) => {
    const stream = open(...args);
    try {
      prepare(stream.path);
    } catch {
      FS.close(stream);
      throw new FS.ErrnoError(EIO);
    }
    return stream;
  };
}
