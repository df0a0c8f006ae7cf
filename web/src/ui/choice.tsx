import { type ReactNode, useId } from 'react';
import styles from './choice.module.css';

interface Props<Value> {
  legend: string;
  options: { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
  /** For short labels, which fit in one row. `digits` also makes them equally wide. */
  compact?: true | 'digits';
}

/** One out of a few, as native radio buttons. */
export function Choice<Value extends string | number>({
  legend,
  options,
  value,
  onChange,
  compact,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className={styles.choice} data-compact={compact}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}
