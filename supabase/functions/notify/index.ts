import { callOverHttp, serve, setting } from '../_shared/edge.ts';
import { logFailure } from '../_shared/log-failure.ts';
import { createSmtp } from '../_shared/smtp.ts';
import { openOutbox } from './outbox.ts';
import { createPushSigner } from './vapid.ts';

/** Well within the time that an Edge Function gets. The next call goes on with the rest. */
const MAX_BATCHES = 10;

const sendMail = createSmtp({ smtpUrl: setting('SMTP_URL'), mailFrom: setting('MAIL_FROM') });
const signPush = createPushSigner(setting('PUSH_CONTACT'));

// Anyone may call this: it takes no input, sends only what is due, and answers nothing.
serve(async () => {
  try {
    const sendBatch = await openOutbox({ call: callOverHttp, sendMail, signPush, fetch });
    for (let batch = 0; batch < MAX_BATCHES; batch += 1) if ((await sendBatch()) === 0) break;
    return new Response(null, { status: 204 });
  } catch (error) {
    logFailure('The outbox could not be read', error);
    return new Response(null, { status: 503 });
  }
});
