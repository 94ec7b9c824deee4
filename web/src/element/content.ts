// What an element holds, as Kinetype's markup. Its elements become tags, and its text is never anything but text.

export interface Content {
  /** If not, nothing in the text is a tag or an argument. */
  isMarkup: boolean;
  text: string;
}

/** HTML's names for tags that Kinetype has too. */
const ALIASES = new Map([
  ["strong", "b"],
  ["em", "i"],
]);
/** These have no inside. HTML knows that of few, and puts all that follows `<wait/>` inside it. */
const SELF_CLOSING = new Set(["at", "br", "count", "event", "img", "page", "pause", "sound", "wait"]);
/** White space beside these is only the page's indentation. */
const BREAKS = new Set(["br", "page"]);
const NOT_TEXT = new Set(["script", "style", "template"]);
/** These belong to the page, and are no variables of an effect. */
const PAGE_ATTRIBUTES = /^(class|lang|dir|title|data-.*|aria-.*|_ng.*)$/;

/** Every character that means something in some dialect of markup. */
const escaped = (text: string) => text.replace(/[&<>{}[\]\\"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

function attributesOf(element: Element): string {
  const own = [...element.attributes].filter(({ name }) => !PAGE_ATTRIBUTES.test(name));
  return own.map(({ name, value }) => ` ${name}="${escaped(value)}"`).join("");
}

/** Collapses white space as HTML does. */
class MarkupWriter {
  markup = "";
  plain = "";
  hasTags = false;
  #isAtLineStart = true;
  /** Where a space belongs in the markup, if more text follows on its line. */
  #spaceAt: number | null = null;

  addChildren(parent: Node): void {
    for (const child of parent.childNodes) {
      if (child instanceof Text) this.#addText(child.data);
      else if (child instanceof Element && !NOT_TEXT.has(child.localName)) this.#addElement(child);
    }
  }

  #addText(text: string): void {
    text.split(/[ \t\n\r\f]+/).forEach((word, index) => {
      if (index > 0 && !this.#isAtLineStart) this.#spaceAt ??= this.markup.length;
      if (!word) return;
      this.#beginWord();
      this.markup += escaped(word);
      this.plain += word;
    });
  }

  #beginWord(): void {
    if (this.#spaceAt !== null) {
      this.markup = `${this.markup.slice(0, this.#spaceAt)} ${this.markup.slice(this.#spaceAt)}`;
      this.plain += " ";
    }
    this.#spaceAt = null;
    this.#isAtLineStart = false;
  }

  #addElement(element: Element): void {
    const name = ALIASES.get(element.localName) ?? element.localName;
    if (name === "span") return this.addChildren(element);
    this.hasTags = true;
    // HTML takes all of `<pause=0.5/>` but its slash for the name.
    const [bareName] = name.split("=");
    if (BREAKS.has(bareName)) {
      this.#spaceAt = null;
      this.#isAtLineStart = true;
    } else if (bareName === "img" || bareName === "count") {
      this.#beginWord();
    }
    const tag = name === "a" ? `link="${escaped(element.getAttribute("href") ?? "")}"` : name + attributesOf(element);
    const isSelfClosing = SELF_CLOSING.has(bareName);
    this.markup += isSelfClosing ? `<${tag}/>` : `<${tag}>`;
    this.addChildren(element);
    if (!isSelfClosing) this.markup += "</>";
  }
}

export function contentOf(element: Element): Content {
  const writer = new MarkupWriter();
  writer.addChildren(element);
  return { isMarkup: writer.hasTags, text: writer.hasTags ? writer.markup : writer.plain };
}

/** Something to read in place of a content that cannot be baked. */
export function roughText({ isMarkup, text }: Content): string {
  return isMarkup ? text.replace(/<(br|page)\/>/g, "\n").replace(/<[a-z/][^<>]*>/gi, "") : text;
}
