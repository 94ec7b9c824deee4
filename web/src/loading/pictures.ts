// The browser decodes pictures for the baker.

import type { Placing } from "../engine/engine.js";

type PictureFile = Uint8Array<ArrayBuffer>;

function newContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
}

async function drawPixels(file: PictureFile): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(new Blob([file]));
  const context = newContext(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context;
}

/** Only an image element reads SVG. It runs no script, and fetches nothing. */
async function drawSvg(file: PictureFile, { size, place }: Placing): Promise<OffscreenCanvasRenderingContext2D> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const context = newContext(...size);
    context.drawImage(image, ...place);
    return context;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** A picture's pixels and then its width. Empty if the browser cannot read it, and the bake then leaves it out. */
export async function decodePicture(file: PictureFile, placing: Placing | null): Promise<Uint8Array> {
  try {
    const context = await (placing ? drawSvg(file, placing) : drawPixels(file));
    const { data, width } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    const supply = new Uint8Array(data.length + Uint32Array.BYTES_PER_ELEMENT);
    supply.set(data);
    new DataView(supply.buffer).setUint32(data.length, width, true);
    return supply;
  } catch {
    return new Uint8Array();
  }
}
