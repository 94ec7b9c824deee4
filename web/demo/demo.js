/** @typedef {import("../src/index.js").KineTypeElement} KineTypeElement */

const CHIP_COUNT = 50;
const EFFECTS = ["wave", "shake", "bounce", "pulse", "swing", "glitch", "rainbow", "float", "shimmer", "flicker"];
const COLORS = ["#ff8fa3", "#ffcf5c", "#9be8b0", "#7fd1ff", "#c9a7ff"];

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const heading = /** @type {KineTypeElement} */ (byId("heading"));
const dialogue = /** @type {KineTypeElement} */ (byId("dialogue"));
const score = /** @type {KineTypeElement} */ (byId("score"));
const words = /** @type {HTMLInputElement} */ (byId("words"));

// Whatever a visitor types stays text, even if it looks like a tag.
words.addEventListener("input", () => (heading.text = words.value));

let points = 1200;

/** @param {number} more */
function addPoints(more) {
  score.markup = `<count from=${points} to=${points + more} duration=0.8/>`;
  points += more;
  score.play();
}

byId("add").addEventListener("click", () => addPoints(250));

function goOn() {
  if (dialogue.player?.state === "complete") dialogue.play();
  else dialogue.player?.advance();
}

byId("next").addEventListener("click", goOn);
addEventListener("keydown", (event) => {
  // In a field or on a button, the key has a job already.
  if (event.key !== " " || event.target !== document.body) return;
  event.preventDefault();
  goOn();
});
dialogue.addEventListener("marker", ({ detail }) => addPoints(Number(detail.attributes.points)));
dialogue.addEventListener("link", ({ detail }) => (byId("news").textContent = `You chose the ${detail.id}.`));
dialogue.addEventListener("complete", () => (byId("news").textContent = "That was all. Go on to hear it again."));
dialogue.addEventListener("glyph", () => (byId("news").textContent = ""));

for (let index = 0; index < CHIP_COUNT; index++) {
  const row = Math.floor(index / EFFECTS.length);
  const effect = EFFECTS[(index + 3 * row) % EFFECTS.length];
  const chip = document.createElement("kine-type");
  chip.src = "demo.ktp";
  chip.scene = "chip";
  chip.markup = `<color=${COLORS[row]}><${effect}>${effect}</></>`;
  chip.autoplay = true;
  byId("chips").append(chip);
}
