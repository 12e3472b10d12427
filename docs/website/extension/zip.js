// Writes a zip. It needs no Python, so a learner can take their work while Python is stuck.

const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const VERSION = 20;

/** `files` is a Map from each path to its content, as text or bytes. */
export async function zip(files) {
  const [body, directory] = [[], []];
  let [offset, directorySize] = [0, 0];
  for (const [path, content] of files) {
    const name = new TextEncoder().encode(path);
    const { data, crc, size } = await deflated(content);
    const about = [
      ...shorts(VERSION, UTF8_NAMES, DEFLATED, ...dosTimeAndDate(new Date())),
      ...longs(crc, data.length, size),
      ...shorts(name.length, 0),
    ];
    const header = Uint8Array.from([...longs(0x04034b50), ...about, ...name]);
    const place = [...shorts(0, 0, 0), ...longs(0, offset)];
    const entry = [...longs(0x02014b50), ...shorts(VERSION), ...about, ...place, ...name];
    body.push(header, data);
    directory.push(Uint8Array.from(entry));
    offset += header.length + data.length;
    directorySize += entry.length;
  }
  const counts = shorts(0, 0, files.size, files.size);
  const end = [...longs(0x06054b50), ...counts, ...longs(directorySize, offset), ...shorts(0)];
  return new Blob([...body, ...directory, Uint8Array.from(end)], { type: "application/zip" });
}

/** gzip is a header of 10 bytes, the deflated data, and then the checksum and size that zip needs. */
async function deflated(content) {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzip = await new Response(stream).arrayBuffer();
  const trailer = new DataView(gzip, gzip.byteLength - 8);
  const [crc, size] = [trailer.getUint32(0, true), trailer.getUint32(4, true)];
  return { data: new Uint8Array(gzip).subarray(10, -8), crc, size };
}

const shorts = (...numbers) => numbers.flatMap((n) => [n & 255, (n >>> 8) & 255]);
const longs = (...numbers) => numbers.flatMap((n) => shorts(n, n >>> 16));

const dosTimeAndDate = (now) => [
  (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1),
  ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate(),
];
