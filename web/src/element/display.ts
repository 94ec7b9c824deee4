// The inside of an element: its canvas, and its text for those who cannot see that.

const STYLE = `
:host { display: inline-block; max-width: 100%; vertical-align: top }
:host([hidden]) { display: none }
div { display: contents }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
svg { display: block; max-width: 100%; height: 0 }
canvas[hidden] ~ svg { display: none }
span { white-space: pre-line }
canvas:not([hidden]) ~ span { position: absolute; inset: 0; overflow: hidden; opacity: 0; pointer-events: none }
slot[hidden] { display: none }`;

let sharedSheet: CSSStyleSheet | undefined;

function newSheet(rules: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

export class Display {
  readonly canvas = document.createElement("canvas");
  /** It gives the host its width. Being an image, it also lets a narrow grid or table squeeze the host. */
  readonly #strut = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  readonly #text = document.createElement("span");
  readonly #children = document.createElement("slot");
  /** Rules for the host lose to any of the page's own, as an inline style would not. */
  readonly #sizeSheet = newSheet("");

  constructor(host: HTMLElement) {
    const root = host.attachShadow({ mode: "open" });
    sharedSheet ??= newSheet(STYLE);
    root.adoptedStyleSheets = [sharedSheet, this.#sizeSheet];
    for (const picture of [this.canvas, this.#strut]) picture.setAttribute("aria-hidden", "true");
    // Against the host itself, the canvas would cover the padding too.
    const contentBox = document.createElement("div");
    contentBox.append(this.canvas, this.#strut, this.#text, this.#children);
    root.append(contentBox);
    this.showText(null);
  }

  /** Shows ordinary text and no canvas. Null shows the element's children. */
  showText(text: string | null): void {
    this.canvas.hidden = true;
    // That gives its pixels back.
    this.canvas.width = 0;
    this.#sizeSheet.replaceSync("");
    this.setText(text);
  }

  /** The element then takes its size as an image of this size would. */
  showCanvas([width, height]: [number, number]): void {
    this.canvas.hidden = false;
    this.#strut.setAttribute("width", String(width));
    // With `auto` the ratio is that of the content box, whatever `box-sizing` says.
    const ratio = `aspect-ratio: auto ${width} / ${height}`;
    this.#sizeSheet.replaceSync(`
      :host { ${ratio}; writing-mode: horizontal-tb }
      div { ${ratio}; display: block; position: relative; width: 100%; height: 100% }`);
  }

  /** Behind a canvas it is unseen, but there for screen readers and for search. */
  setText(text: string | null): void {
    this.#children.hidden = text !== null;
    if (this.#text.textContent !== text) this.#text.textContent = text;
  }
}
