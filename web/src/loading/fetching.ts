// Fetching, with errors that name the file.

/** The content of a file in memory. */
export type Bytes = Uint8Array | ArrayBuffer;

export const asBytes = (bytes: Bytes) => (bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));

export const asError = (thrown: unknown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** Puts the file's address in front of whatever goes wrong in `work`. */
export async function inFile<T>(url: string | URL, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${url}: ${asError(cause).message}`, { cause });
  }
}

export async function request(url: string | URL, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch((cause) => {
    throw new Error("this cannot be fetched; check the network, and that a web server allows the page to read it", {
      cause,
    });
  });
  if (!response.ok) throw new Error(`the server answers ${response.status}; check the address`);
  return response;
}

export function fetchBytes(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  return inFile(url, async () => new Uint8Array(await (await request(url)).arrayBuffer()));
}
