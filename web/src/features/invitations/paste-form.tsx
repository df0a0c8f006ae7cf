import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import * as z from 'zod/mini';
import { hasKey } from '../../device/api-error.ts';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Card, Form } from '../../ui/layout.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';

// Finding the code in the text is the database's job.
const pasted = z.string().check(z.trim(), z.minLength(1));

interface Props {
  initialText: string;
  busy: boolean;
  error: Error | null;
  onSubmit: (text: string) => void;
}

export function PasteForm({ initialText, busy, error, onSubmit }: Props): ReactNode {
  const t = useTranslations('invitations');
  const [text, setText] = useState(initialText);
  const [isMissing, setIsMissing] = useState(false);

  function submit(): void {
    const result = pasted.safeParse(text);
    setIsMissing(!result.success);
    if (result.success) onSubmit(result.data);
  }

  return (
    <Card>
      {hasKey(error, 'not_found') ? <Notice>{t('unusable')}</Notice> : <ErrorNotice error={error} />}
      <Form onSubmit={submit}>
        <Field
          label={t('paste')}
          hint={t('pasteHint')}
          problem={isMissing ? t('pasteMissing') : undefined}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button variant="primary" type="submit" disabled={busy}>
          {t('openInvitation')}
        </Button>
      </Form>
    </Card>
  );
}
