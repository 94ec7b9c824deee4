import type { Band } from "./list.js";
import type { Matrix } from "./matrix.js";
import { startPlainly } from "./pictures.js";

/** A band's edge that lies further out than this cuts nothing. */
const NO_EDGE = 1e11;

/** Keeps of a layer only what lies in a band. `matrix` takes the band's coordinates to the layer. */
export function keepInBand(layer: CanvasRenderingContext2D, band: Band, { a, b, c, d, e, f }: Matrix): void {
  // A pixel's place along the band is `perX * x + perY * y + shift`, by the inverse of the matrix.
  const determinant = a * d - b * c;
  const perX = (band.axisX * d - band.axisY * b) / determinant;
  const perY = (band.axisY * a - band.axisX * c) / determinant;
  const shift = -perX * e - perY * f;
  const perPixel = Math.hypot(perX, perY);
  if (!(perPixel > 0 && perPixel < Infinity)) return;

  const pointAt = (place: number): [number, number] => {
    const distance = (place - shift) / perPixel ** 2;
    return [distance * perX, distance * perY];
  };
  const eraseBeyond = (edge: number, outwards: number) => {
    if (Math.abs(edge) >= NO_EDGE) return;
    const ramp = layer.createLinearGradient(...pointAt(edge - outwards), ...pointAt(edge + outwards));
    ramp.addColorStop(0, "transparent");
    ramp.addColorStop(1, "black");
    layer.fillStyle = ramp;
    layer.fillRect(0, 0, layer.canvas.width, layer.canvas.height);
  };
  const softness = Math.max(band.softness, perPixel);
  startPlainly(layer, "destination-out");
  eraseBeyond(band.from, -softness / 2);
  eraseBeyond(band.to, softness / 2);
}
