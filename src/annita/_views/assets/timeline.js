// The state of every cell at one point of a film, whose format film.py describes.

const WORLD_VIEW = ART.views.findIndex(([name]) => name === "world");

// A point counts the steps made. A film of a long run holds only those from `first` to `end`.
class Timeline {
  constructor(film) {
    this.film = film;
    this.first = film.skipped;
    this.end = film.skipped + film.frames.length - 1;
    this.hidden = new Map(film.hidden);
    this.grid = new Grid(film.board);
    this.states = new Array(this.grid.height * this.grid.width).fill(null);
    this.sources = new Map();
    this.elsewhere = this.parts = null;
    this.undoes = [];
    this.at = this.first - 1;
  }

  frame(point = this.at) {
    return this.film.frames[point - this.first];
  }

  // Costs as much as the changes in between, however large the board is.
  seek(point) {
    const target = Math.max(this.first, Math.min(point, this.end));
    for (; this.at < target; this.at++) {
      const [elsewhere, changes, , , , parts, sources] = this.frame(this.at + 1);
      this.undoes.push(this.apply(elsewhere, changes, parts, sources));
    }
    for (; this.at > target; this.at--) this.apply(...this.undoes.pop());
  }

  // Gives the changes that undo these.
  apply(elsewhere, changes, parts, sources) {
    const undo = [
      this.elsewhere,
      changes.map(([cell]) => [cell, this.states[cell]]),
      this.parts,
      sources.map(([breeze]) => [breeze, this.sources.get(breeze)]),
    ];
    if (elsewhere) this.elsewhere = elsewhere;
    if (parts) this.parts = parts;
    for (const [cell, state] of changes) this.states[cell] = state;
    for (const [breeze, pit] of sources) this.sources.set(breeze, pit);
    return undo;
  }

  looksOf(cell) {
    return this.film.lookSets[(this.states[cell] ?? this.elsewhere)[0]];
  }

  lookOf(cell, view) {
    const isHidden = view === WORLD_VIEW && !this.states[cell] && this.hidden.has(cell);
    return isHidden ? this.hidden.get(cell) : this.looksOf(cell)[view];
  }

  why(cell) {
    const [, sentence, evidence, hazard] = this.states[cell] ?? this.elsewhere;
    const counter = hazard && this.parts ? this.counterWorld(cell, hazard, evidence) : null;
    return { cell, text: this.words(sentence), evidence, counter };
  }

  // Lays together the parts that Prolog chose. A pit on `cell` explains the breezes in `evidence`.
  counterWorld(cell, hazard, evidence) {
    const [places, sparePit] = this.parts;
    const isPit = hazard === "pit";
    const pits = new Set(isPit ? [cell] : []);
    for (const [breeze, pit] of this.sources) {
      if (pit !== undefined && !(isPit && evidence.includes(breeze))) pits.add(pit);
    }
    if (!pits.size && sparePit !== null) pits.add(sparePit);
    const [wumpus, shape] = isPit
      ? (places.find(([place]) => place !== cell) ?? places[0])
      : [cell, "wumpus"];
    const things = (each) => `${pits.has(each) ? "pit" : ""} ${each === wumpus ? shape : ""}`.trim();
    const lookOf = (each) => {
      const looks = this.looksOf(each);
      if (looks.at(-1) === null) return this.film.supposed[things(each)];
      return each === wumpus ? looks.at(-1) : looks[0];
    };
    return { hazard, pits: [...pits].sort((a, b) => a - b), wumpus, isDead: shape !== "wumpus", lookOf };
  }

  lastResult() {
    const result = this.frame()[2];
    return result && this.words(result);
  }

  status() {
    return this.frame()[7] ?? "";
  }

  nextMove() {
    const move = this.frame()[3];
    if (!move) return null;
    const [name, reason, marks] = move;
    return { name: this.words(name), reason: this.words(reason), marks };
  }

  needsNote() {
    return this.frame()[4] === 1;
  }

  // The cell of the move made at `point`, if there is one.
  target(point) {
    return this.frame(point)?.[3]?.[2].at(-1)[1];
  }

  // The cell of the next move or, at the end, of the last.
  focus() {
    return this.target(this.at) ?? this.target(this.at - 1) ?? 0;
  }

  // A flag on each wrong move so far, and on the next if that is one; a frame on what is due.
  flags() {
    const steps = this.film.flaws.map(({ step }) => step).filter((step) => step <= this.at);
    const wrong = steps.map((step) => ["wrong", this.target(step)]);
    return [this.film.due[this.at] ?? [], ...wrong].filter(([, cell]) => cell >= 0);
  }

  words([pattern, ...cells]) {
    return this.film.patterns[pattern].replaceAll("@", () => this.grid.name(cells.shift()));
  }
}
