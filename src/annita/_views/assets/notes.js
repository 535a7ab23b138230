// The words beside a replay's board: the next move, the faults, and the chosen cell.

const CODE = new RegExp(ART.code);
const MOST_NAMED_PITS = 6;

function number(count) {
  return count.toLocaleString("en");
}

function steps(count) {
  return `${number(count)} step${count === 1 ? "" : "s"}`;
}

function prose(text) {
  return text.split(CODE).map((part, place) => (place % 2 ? element("code", part) : part));
}

function badge(kind) {
  return Object.assign(element("span", kind), { className: "badge wrong" });
}

class Notes {
  constructor(root, timeline) {
    Object.assign(this, { root, timeline, film: timeline.film, written: new Map() });
    const { first, end } = timeline;
    const isPart = end - first < this.film.length;
    const span = `This replay has only steps ${number(first + 1)} to ${number(end)}.`;
    this.write(".excerpt", isPart ? span : "");
    this.write(".assumption", this.film.assumption);
  }

  write(selector, text, nodes = () => prose(text)) {
    // Writing the same text again would make a screen reader repeat it.
    if (this.written.get(selector) === text) return;
    this.written.set(selector, text);
    const part = this.root.querySelector(selector);
    part.replaceChildren(...nodes());
    part.hidden = !text;
  }

  // As `Story.progress` words it.
  progress() {
    const { at } = this.timeline;
    const { gap, length } = this.film;
    if (gap === null) return `After ${number(at)} of ${steps(length)}`;
    return `After ${at > gap ? "at least " : ""}${steps(at)}`;
  }

  showMove(move) {
    const { timeline, film } = this;
    const result = timeline.lastResult();
    this.write(".count", move ? this.progress() : "The end");
    this.write(".status", timeline.status());
    this.write(".headline", move ? `Next: ${move.name}` : film.outcome);
    const reason = move ? move.reason : film.afterword;
    // In a student's own words a backtick is a backtick.
    this.write(".reason", reason, () => (!move && film.isQuoted ? [reason] : prose(reason)));
    const printed = film.printed[timeline.at]?.trimEnd() ?? "";
    this.write(".printed", printed, () => [move ? "It printed:" : "The last that it printed:", element("pre", printed)]);
    this.write(".note", timeline.needsNote() ? film.note : "");
    this.write(".result", result ? `Just before: ${result}` : film.opening);
    // The end repeats every fault, or a win by luck would look like a clean one.
    const flaws = film.flaws.filter(({ step, message }) => step === timeline.at || (!move && message));
    const line = ({ kind, when, message, code }) =>
      element("li", badge(kind), ` ${when}${message ? ": " : ""}${message}`, code && element("pre", code));
    this.write(".flaws", flaws.map(({ kind, step }) => kind + step).join(), () => flaws.map(line));
    const isAtFault = flaws.some(({ step }) => step === timeline.at);
    this.root.querySelector(".move").classList.toggle("at-fault", isAtFault);
  }

  showCell(why) {
    const { grid } = this.timeline;
    this.write(".cell-name", why ? `Cell ${grid.name(why.cell)}` : "Why is a cell safe, or not?");
    this.write(".why", why ? why.text : "Click or tap one on the board.");
    this.write(".counter figcaption", why?.counter ? this.describe(why.counter) : "");
    this.root.querySelector(".counter").hidden = !why?.counter;
    this.root.querySelector(".cell").classList.toggle("answering", why !== null);
  }

  describe({ hazard, pits, wumpus, isDead }) {
    const { grid } = this.timeline;
    let where = `${number(pits.length)} pits${hazard === "pit" ? ", one of them on this cell" : ""}`;
    if (pits.length <= MOST_NAMED_PITS) {
      const listed = new Intl.ListFormat("en-GB").format(pits.map((pit) => grid.name(pit)));
      where = ["no pit", `a pit at ${listed}`][pits.length] ?? `pits at ${listed}`;
    }
    const beast = `the ${isDead ? "dead " : ""}wumpus at ${grid.name(wumpus)}`;
    return `This world fits every reading so far. It has ${where}, and ${beast}.`;
  }
}
