// Baked artwork as canvas paths and images.

/**
 * What one glyph or bar is drawn with. `bounds` is left, top, right and bottom.
 * @typedef {{ path: Path2D, color: Rgba } | { image: HTMLCanvasElement, rect: number[], takesTint?: boolean }} Picture
 * @typedef {{ letters: Path2D, pictures: Picture[], bounds: number[] }} Form
 */

/** @type {Record<string, number>} */
const POINTS = { M: 1, L: 1, Q: 2, C: 3 };
/** A wider blur is made at a lower resolution, where its deviation is this many pixels. */
const WIDEST_DEVIATION = 4;
const LARGEST_SHADOW = 1024;

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @type {(color: Rgba) => string} Without its alpha. */
export const css = ([red, green, blue]) => `rgb(${red * 255} ${green * 255} ${blue * 255})`;

/** @type {(image: Artwork["images"][0]) => HTMLCanvasElement} */
function decodeImage({ width, height, rgba }) {
  // Browsers snap an upright image's edges to whole pixels, unless they are transparent.
  const context = newContext(width + 2, height + 2);
  const bytes = Uint8ClampedArray.from(atob(rgba), (byte) => byte.charCodeAt(0));
  context.putImageData(new ImageData(bytes, width, height), 1, 1);
  return context.canvas;
}

/** @type {(verbs: string, points: number[][]) => Path2D} */
function toPath(verbs, points) {
  let next = 0;
  const segments = [...verbs].map((verb) => verb + points.slice(next, (next += POINTS[verb])).join(" "));
  return new Path2D(segments.join("").replaceAll("M", "ZM").slice(1) + "Z");
}

/** @type {(artwork: Artwork) => Form[]} One for each figure. */
export function figureForms(artwork) {
  const images = artwork.images.map(decodeImage);
  return artwork.figures.map((pieces) => {
    /** @type {Form} */
    const form = { letters: new Path2D(), pictures: [], bounds: [0, 0, 0, 0] };
    for (const { kind, origin, scale } of pieces) {
      const placed = (/** @type {number[]} */ point) => {
        const [x, y] = point.map((part, axis) => origin[axis] + part * scale[axis]);
        const [left, top, right, bottom] = form.bounds;
        form.bounds = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
        return [x, y];
      };
      if ("image" in kind) {
        const image = images[kind.image];
        const [[left, top], [right, bottom]] = [placed([-1, -1]), placed([image.width - 1, image.height - 1])];
        const takesTint = artwork.images[kind.image].takes_tint;
        form.pictures.push({ image, rect: [left, top, right - left, bottom - top], takesTint });
        continue;
      }
      const { verbs, points } = artwork.paths["letter" in kind ? kind.letter : kind.layer[0]];
      const path = toPath(verbs, points.map(placed));
      if ("letter" in kind) form.letters.addPath(path);
      else form.pictures.push({ path, color: kind.layer[1] });
    }
    return form;
  });
}

/** @type {(size: number[]) => Form} */
export function barForm([width, height]) {
  const letters = new Path2D();
  letters.rect(0, 0, width, height);
  return { letters, pictures: [], bounds: [0, 0, width, height] };
}

/** @type {(context: CanvasRenderingContext2D, image: HTMLCanvasElement, rect: number[]) => void} */
export function drawImage(context, image, [x, y, width, height]) {
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, x, y, width, height);
}

/** @type {(context: CanvasRenderingContext2D, path: Path2D, outside: number) => void} */
export function stroke(context, path, outside) {
  Object.assign(context, { lineWidth: 2 * outside, lineJoin: "round", strokeStyle: context.fillStyle });
  if (outside > 0) context.stroke(path);
}

const scratch = newContext(1, 1);

/**
 * The image's shape in one colour or, with `multiply`, the image multiplied by it. Good until the next call.
 * @type {(image: HTMLCanvasElement, color: Rgba, multiply: boolean) => HTMLCanvasElement}
 */
export function recolored(image, color, multiply) {
  Object.assign(scratch.canvas, { width: image.width, height: image.height });
  scratch.fillStyle = css(color);
  scratch.fillRect(0, 0, image.width, image.height);
  for (const operation of multiply ? ["multiply", "destination-in"] : ["destination-in"]) {
    scratch.globalCompositeOperation = /** @type {GlobalCompositeOperation} */ (operation);
    scratch.drawImage(image, 0, 0);
  }
  return scratch.canvas;
}

/**
 * The blurred shape of a form and its outline, fine enough for `detail` pixels a unit.
 * @type {(form: Form, paint: Paint, detail: number) => { image: HTMLCanvasElement, rect: number[] }}
 */
export function blurredShadow(form, { outline_width: outside, shadow_blur: blur }, detail) {
  const [left, top, right, bottom] = form.bounds.map((side, index) => side + (index < 2 ? -1 : 1) * (outside + 1.5 * blur));
  const scale = Math.min(detail, (2 * WIDEST_DEVIATION) / blur, LARGEST_SHADOW / Math.max(right - left, bottom - top));
  const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale) + 1);
  const [sharp, soft] = [newContext(width, height), newContext(width, height)];
  sharp.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  sharp.fill(form.letters);
  stroke(sharp, form.letters, outside);
  for (const picture of form.pictures) {
    if ("path" in picture) sharp.fill(picture.path);
    else drawImage(sharp, picture.image, picture.rect);
  }
  // Safari has no canvas filters, so the shape is drawn out of sight and casts its shadow in.
  Object.assign(soft, { shadowColor: "#000", shadowBlur: blur * scale, shadowOffsetX: width });
  soft.drawImage(sharp.canvas, -width, 0);
  return { image: soft.canvas, rect: [left, top, width / scale, height / scale] };
}
