// The state of every cell at one point of a film, whose format film.py describes.

const WORLD_VIEW = ART.views.findIndex(([name]) => name === "world");

class Timeline {
  constructor(film) {
    this.film = film;
    this.end = film.frames.length - 1;
    this.hidden = new Map(film.hidden);
    this.grid = new Grid(film.board);
    this.states = new Array(this.grid.height * this.grid.width).fill(null);
    this.elsewhere = null;
    this.undoes = [];
    this.at = -1;
  }

  // Costs as much as the changes in between, however large the board is.
  seek(point) {
    const target = Math.max(0, Math.min(point, this.end));
    while (this.at < target) {
      this.at++;
      this.undoes[this.at] = this.apply(this.film.frames[this.at]);
    }
    while (this.at > target) this.apply(this.undoes[this.at--]);
  }

  // Gives the changes that undo these.
  apply([elsewhere, changes]) {
    const undo = [this.elsewhere, changes.map(([cell]) => [cell, this.states[cell]])];
    if (elsewhere) this.elsewhere = elsewhere;
    for (const [cell, state] of changes) this.states[cell] = state;
    return undo;
  }

  lookOf(cell, view) {
    const state = this.states[cell];
    if (!state && view === WORLD_VIEW && this.hidden.has(cell)) return this.hidden.get(cell);
    return this.film.lookSets[(state ?? this.elsewhere)[0]][view];
  }

  why(cell) {
    const [, sentence, evidence] = this.states[cell] ?? this.elsewhere;
    return { text: this.words(sentence), evidence };
  }

  lastResult() {
    const result = this.film.frames[this.at][2];
    return result && this.words(result);
  }

  nextMove() {
    const move = this.film.frames[this.at][3];
    if (!move) return null;
    const [name, reason, marks] = move;
    return { name: this.words(name), reason: this.words(reason), marks, cell: marks.at(-1)[1] };
  }

  // The cell of the next move or, at the end, of the last.
  focus() {
    const move = this.film.frames[this.at][3] ?? this.film.frames[this.at - 1]?.[3];
    return move ? move[2].at(-1)[1] : 0;
  }

  words([pattern, ...cells]) {
    return this.film.patterns[pattern].replaceAll("@", () => this.grid.name(cells.shift()));
  }
}
