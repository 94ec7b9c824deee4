// Carries what an element says over to its animator.

import type { Animator } from "../animator.js";
import type { Content } from "./content.js";

export interface Wishes {
  /** Null for the scene's own text. */
  content: Content | null;
  locale: string | null;
  arguments: Record<string, string | undefined>;
  /** The size to wrap the text to. Null for the scene's own. */
  size: [number, number] | null;
}

/** It passes on only what has changed, so that what a script has set on the animator itself stays. */
export class LiveText {
  readonly #animator: Animator;
  readonly #ownSize: [number, number];
  #last: Wishes = { content: null, locale: null, arguments: {}, size: null };

  constructor(animator: Animator) {
    this.#animator = animator;
    this.#ownSize = animator.baked.canvasSize;
  }

  follow(wishes: Wishes): Promise<void> {
    const animator = this.#animator;
    const last = this.#last;
    this.#last = wishes;
    const { content, locale, size } = wishes;
    if (locale !== last.locale) animator.setLocale(locale);
    if (content && (content.text !== last.content?.text || content.isMarkup !== last.content.isMarkup)) {
      if (content.isMarkup) animator.setText(content.text);
      else animator.setPlainText(content.text);
    }
    for (const name of Object.keys({ ...last.arguments, ...wishes.arguments })) {
      const value = wishes.arguments[name];
      if (value !== last.arguments[name]) animator.setArgument(name, value ?? "");
    }
    if (String(size) !== String(last.size)) animator.setSize(...(size ?? this.#ownSize));
    return animator.refresh();
  }
}
