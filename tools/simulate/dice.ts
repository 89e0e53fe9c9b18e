import { present } from '@inquest/prelude';
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Neighbouring seeds start alike, so the first few numbers are thrown away. */
const WARM_UP = 16;

/** All the chance in a simulation, from one seed. */
export class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    for (let thrown = 0; thrown < WARM_UP; thrown++) this.generator.next();
  }

  chance(probability: number): boolean {
    return uniformFloat32(this.generator) < probability;
  }

  between(least: number, most: number): number {
    return (
      least + Math.floor(uniformFloat32(this.generator) * (most - least + 1))
    );
  }

  pick<Item>(items: readonly Item[]): Item {
    return present(items[this.between(0, items.length - 1)], 'an item to pick');
  }
}
