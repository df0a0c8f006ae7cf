import { type ChangeEvent, useState } from 'react';
import { useTranslations } from 'use-intl';
import type * as z from 'zod/mini';
import { account } from '../../i18n/en/account.ts';
import { useDraft } from '../../ui/drafts.tsx';

interface FieldProps {
  value: string;
  problem: string | undefined;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  onBlur: () => void;
}

export interface Fields<Name extends string> {
  props: (name: Name) => FieldProps;
  values: Record<Name, string>;
  set: (changes: Partial<Record<Name, string>>) => void;
  /** Shows every problem, or returns the cleaned values when there is none. */
  check: () => Record<Name, string> | undefined;
}

function isProblem(key: string | undefined): key is keyof typeof account.problems {
  return key !== undefined && Object.hasOwn(account.problems, key);
}

/**
 * Text fields checked by a schema. A problem shows once its field is filled in and left, or on submit.
 * Forms with the same `draftKey` take over what was typed in each other.
 */
export function useFields<Name extends string>(
  draftKey: string,
  schema: z.ZodMiniType<Partial<Record<Name, string>>>,
  initial: Record<Name, string>,
): Fields<Name> {
  const t = useTranslations('account.problems');
  const [values, setValues] = useDraft(draftKey, () => initial);
  const [left, setLeft] = useState<Name[]>([]);
  const [submitted, setSubmitted] = useState(false);
  const result = schema.safeParse(values);

  function set(changes: Partial<Record<Name, string>>): void {
    setValues((current) => ({ ...current, ...changes }));
  }

  function props(name: Name): FieldProps {
    const key = result.error?.issues.find((issue) => issue.path[0] === name)?.message;
    return {
      value: values[name],
      problem: isProblem(key) && (submitted || left.includes(name)) ? t(key) : undefined,
      onChange: ({ target }) => setValues((current) => ({ ...current, [name]: target.value })),
      onBlur: () => {
        if (values[name] !== '') setLeft([...left, name]);
      },
    };
  }

  function check(): Record<Name, string> | undefined {
    setSubmitted(true);
    return result.success ? { ...values, ...result.data } : undefined;
  }

  return { props, values, set, check };
}
