// A scene's points through time. `packed.rs` describes what is stored.

const NOWHERE = [NaN, NaN, NaN];

export class Motion {
  constructor(scene, nextSeries) {
    Object.assign(this, scene);
    this.times = nextSeries().map((microseconds) => microseconds / 1e6);
    this.frames = nextSeries();
    const readPath = () => [nextSeries(), nextSeries(), nextSeries(), nextSeries()];
    this.paths = { after: Array.from({ length: scene.points }, readPath) };
    if (scene.before) {
      this.isShared = nextSeries();
      this.paths.before = scene.partners.map(readPath);
    }
  }

  #stored(side, point, sample, step) {
    const [x, y, z, isMissing] = this.paths[side][point];
    return isMissing[sample] ? NOWHERE : [x[sample] * step, y[sample] * step, z[sample] * step];
  }

  /** A point of the `before` or `after` figure, with the difference between them magnified. */
  at(side, point, sample, magnify = 1) {
    const partner = side === "before" ? this.partners[point] : null;
    if (partner === null) return this.#stored(side, point, sample, this.step);
    const offset = this.#stored(side, point, sample, this.fine_step * (this.isShared[sample] ? magnify : 1));
    return this.at("after", partner, sample).map((value, axis) => value + offset[axis]);
  }

  /** The point of this side that stands for one of `after`, or -1. */
  counterpart(side, point) {
    return side === "after" ? point : this.partners.indexOf(point);
  }

  path(side, point, magnify = 1) {
    return Array.from(this.times, (_, sample) => this.at(side, point, sample, magnify));
  }

  sampleNear(time) {
    const next = this.times.findIndex((own) => own >= time);
    if (next <= 0) return next === 0 ? 0 : this.times.length - 1;
    return time - this.times[next - 1] < this.times[next] - time ? next - 1 : next;
  }
}
