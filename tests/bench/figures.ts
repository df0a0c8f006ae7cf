export type Figure = {
  name: string;
  measured: string;
  baseline: string;
  result: string;
  goal: string;
  isReached: boolean;
};

export function percentile(samples: number[], fraction: number) {
  if (samples.length === 0) throw new Error('Nothing was measured.');
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1]!;
}

export const median = (samples: number[]) => percentile(samples, 0.5);
export const rounded = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
export const ms = (value: number) => `${rounded(value)} ms`;

export function timesSooner(name: string, measured_ms: number, baseline_ms: number, goal: number): Figure {
  const ratio = baseline_ms / measured_ms;
  const result = `${rounded(ratio)}× sooner`;
  return {
    name,
    measured: ms(measured_ms),
    baseline: ms(baseline_ms),
    result,
    goal: `${goal}×`,
    isReached: ratio >= goal,
  };
}

export function within(name: string, measured: number, baseline: number, goal: number, unit = ms): Figure {
  const ratio = measured / baseline;
  const result = `${rounded(ratio)}×`;
  return {
    name,
    measured: unit(measured),
    baseline: unit(baseline),
    result,
    goal: `≤ ${goal}×`,
    isReached: ratio <= goal,
  };
}

export function atMost(name: string, measured: number, goal: number): Figure {
  return {
    name,
    measured: rounded(measured),
    baseline: '',
    result: '',
    goal: `≤ ${goal}`,
    isReached: measured <= goal,
  };
}
