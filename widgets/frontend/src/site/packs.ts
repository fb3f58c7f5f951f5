/** Reads a pack: many files in one download, as static/packs.py writes them. */

export async function fetchPack(address: string): Promise<Map<string, Uint8Array>> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  const whole = new Uint8Array(
    await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
  let at = whole.indexOf(10) + 1;
  const contents: [string, number][] = JSON.parse(new TextDecoder().decode(whole.subarray(0, at)));
  const files = new Map<string, Uint8Array>();
  for (const [path, length] of contents) {
    files.set(path, whole.subarray(at, at + length));
    at += length;
  }
  return files;
}
