// A site that was built without bytecode compiles it on the first visit, and keeps it for the next.

let isKept = false;

// One cache for each site. Its key changes with the code that was compiled, and with Pyodide.
const open = ({ bundle }) => caches.open(`geomcourse ${new URL("..", bundle)}`);
const keyOf = ({ bundle, pyodide }) => `${bundle}?${new URLSearchParams({ pyodide })}`;

// Plain HTTP and some private windows have no caches. Python then only starts more slowly.
const ignoringFailure = (task) => task().catch(() => null);

export const cachedBytecode = (settings) =>
  ignoringFailure(async () => {
    const bytes = await (await (await open(settings)).match(keyOf(settings)))?.arrayBuffer();
    isKept = Boolean(bytes);
    return bytes;
  });

export const keepBytecode = (settings, collect) =>
  ignoringFailure(async () => {
    if (isKept) return;
    isKept = true;
    const cache = await open(settings);
    for (const outdated of await cache.keys()) await cache.delete(outdated);
    await cache.put(keyOf(settings), new Response(collect()));
  });
