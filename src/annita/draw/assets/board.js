// Paints looks on a canvas. What a cell looks like was decided before the page was written.

const ART = JSON.parse(document.getElementById("art").textContent);
const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");
const FONT = getComputedStyle(document.body).fontFamily;
const OUTLINES = new Map(
  Object.values(ART.shapes).flat().map(([outline]) => [outline, new Path2D(outline)]),
);

// In CSS pixels.
const AXIS = 24;
const SMALLEST_LETTERED_CELL = 19;
const SMALLEST_SPACED_CELL = 12;
const SMALLEST_MARK = 16;

function colour(role) {
  return (DARK_SCHEME.matches ? ART.dark : ART.light)[role];
}

function paintShape(pen, name, x, y, scale) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.lineCap = pen.lineJoin = "round";
  for (const [outline, fill, stroke, width, dashes] of ART.shapes[name]) {
    if (fill) {
      pen.fillStyle = colour(fill);
      pen.fill(OUTLINES.get(outline));
    }
    if (stroke) {
      pen.strokeStyle = colour(stroke);
      pen.lineWidth = width;
      pen.setLineDash(dashes);
      pen.stroke(OUTLINES.get(outline));
    }
  }
  pen.restore();
}

// One cell as a canvas of its own, `pixels` device pixels wide.
function tile([ground, figures, label, ink], pixels) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = pixels;
  const pen = canvas.getContext("2d");
  const shown = pixels / devicePixelRatio;
  pen.scale(pixels / 100, pixels / 100);
  pen.translate(50, 50);
  pen.fillStyle = colour(ground);
  if (shown < SMALLEST_SPACED_CELL) {
    pen.fillRect(-50, -50, 100, 100);
  } else {
    pen.roundRect(-48, -48, 96, 96, 9);
    pen.fill();
  }
  for (const figure of figures) paintShape(pen, ...figure);
  if (label && shown >= SMALLEST_LETTERED_CELL) {
    const cramped = shown < 44;
    pen.font = `bold ${cramped ? 44 : 25}px ${FONT}`;
    pen.fillStyle = colour(ink);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(cramped ? label.replace("%", "") : label, 0, 2, 88);
  }
  return canvas;
}

// Shows `span` by `span` cells of a board of `size`, and repaints only those that changed.
class Board {
  constructor(holder, size, looks, span = size) {
    Object.assign(this, { holder, size, looks, span, top: 0, left: 0, picture: null, pixels: 0 });
    [this.cellPen, this.markPen] = [0, 1].map(() =>
      holder.appendChild(document.createElement("canvas")).getContext("2d"),
    );
    this.layOut();
    new ResizeObserver(() => this.layOut()).observe(holder);
    DARK_SCHEME.addEventListener("change", () => this.layOut());
  }

  layOut() {
    const room = Math.floor((this.holder.clientWidth - AXIS) * devicePixelRatio);
    if (room <= 0) return;
    // Tiny cells are rounded up and the canvas shrunk, or the board would not fill its place.
    const exact = room / this.span;
    this.pixels = exact < 12 ? Math.ceil(exact) : Math.floor(exact);
    this.ratio = devicePixelRatio * Math.max(1, this.pixels / exact);
    this.margin = Math.round(AXIS * this.ratio);
    for (const { canvas } of [this.cellPen, this.markPen]) {
      canvas.width = canvas.height = this.margin + this.span * this.pixels;
      canvas.style.width = `${canvas.width / this.ratio}px`;
    }
    this.tiles = [];
    this.painted = new Int32Array(this.span * this.span).fill(-1);
    this.paint();
  }

  centreOn(cell) {
    const first = (middle) =>
      Math.max(0, Math.min(middle - (this.span >> 1), this.size - this.span));
    this.top = first(Math.floor(cell / this.size));
    this.left = first(cell % this.size);
  }

  // `lookOf` gives a cell's place in `looks`; `inset` is another board to outline on this one.
  show(lookOf, marks, inset = null) {
    this.picture = { lookOf, marks, inset };
    this.paint();
  }

  cellAt({ clientX, clientY }) {
    const box = this.cellPen.canvas.getBoundingClientRect();
    const [row, column] = [clientY - box.top, clientX - box.left].map((offset) =>
      Math.floor((offset * this.ratio - this.margin) / this.pixels),
    );
    return this.holds(row, column) ? (this.top + row) * this.size + this.left + column : null;
  }

  holds(row, column) {
    return Math.min(row, column) >= 0 && Math.max(row, column) < this.span;
  }

  edge(place) {
    return this.margin + place * this.pixels;
  }

  paint() {
    if (!this.picture || !this.pixels) return;
    this.paintCells();
    this.markPen.clearRect(0, 0, this.edge(this.span), this.edge(this.span));
    this.paintAxes();
    this.paintInset();
    this.paintMarks();
  }

  paintCells() {
    const { span, painted } = this;
    for (let row = 0; row < span; row++) {
      for (let column = 0; column < span; column++) {
        const look = this.picture.lookOf((this.top + row) * this.size + this.left + column);
        if (painted[row * span + column] === look) continue;
        painted[row * span + column] = look;
        this.paintCell(look, this.edge(column), this.edge(row));
      }
    }
  }

  paintCell(look, x, y) {
    const { cellPen, pixels } = this;
    const [ground, figures] = this.looks[look];
    if (pixels < SMALLEST_SPACED_CELL * devicePixelRatio && !figures.length) {
      // Most cells of a large board are bare, and filling is much cheaper than copying.
      cellPen.fillStyle = colour(ground);
      cellPen.fillRect(x, y, pixels, pixels);
    } else {
      cellPen.clearRect(x, y, pixels, pixels);
      cellPen.drawImage((this.tiles[look] ??= tile(this.looks[look], pixels)), x, y);
    }
  }

  paintAxes() {
    const pen = this.markPen;
    const stride = [1, 2, 5, 10, 20, 50].find((n) => n * this.pixels >= 24 * this.ratio) ?? 100;
    pen.font = `${12 * this.ratio}px ${FONT}`;
    pen.fillStyle = colour("faint");
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (let place = 0; place < this.span; place += stride) {
      pen.fillText(this.left + place, this.edge(place + 0.5), this.margin * 0.55);
      pen.fillText(this.top + place, this.margin * 0.45, this.edge(place + 0.5));
    }
  }

  paintInset() {
    const { inset } = this.picture;
    if (!inset) return;
    const side = inset.span * this.pixels;
    this.markPen.strokeStyle = colour("ink");
    this.markPen.lineWidth = 1.5 * this.ratio;
    this.markPen.strokeRect(this.edge(inset.left), this.edge(inset.top), side, side);
  }

  paintMarks() {
    for (const [shape, cell] of this.picture.marks) {
      const row = Math.floor(cell / this.size) - this.top;
      const column = (cell % this.size) - this.left;
      if (!this.holds(row, column)) continue;
      const scale = Math.max(this.pixels, SMALLEST_MARK * this.ratio) / 100;
      paintShape(this.markPen, shape, this.edge(column + 0.5), this.edge(row + 0.5), scale);
    }
  }
}
