import * as z from 'zod/mini';
import { direction, logEvent, newInvitation, overview, position, type Precision, type Terms, time } from './schemas.ts';

/** What each database function takes. To call a new one, add it here and to `replies`. */
export interface Arguments {
  set_profile: { display_name: string; locale?: string };
  get_overview: Record<string, never>;
  create_invitation: Terms;
  cancel_invitation: { invitation_id: string };
  preview_invitation: { code: string };
  redeem_invitation: { code: string; precision_level: Precision | null };
  propose_share: Terms & { pair_id: string; precision_level: Precision | null };
  accept_share: { proposal_id: string; precision_level: Precision | null };
  decline_share: { proposal_id: string };
  pause_share: { pair_id: string };
  resume_share: { pair_id: string };
  set_precision: { pair_id: string; precision_level: Precision };
  become_sender: Record<string, never>;
  stop_share: { pair_id: string };
  stop_everything: Record<string, never>;
  unpair: { pair_id: string };
  publish_position: { lat: number; lon: number; accuracy_m: number | null; age_ms: number };
  open_look: { pair_id: string };
  read_position: { pair_id: string };
  set_meeting_point: { pair_id: string; lat: number; lon: number; note: string };
  clear_meeting_point: { pair_id: string };
  list_events: { pair_id: string | null; before_id?: number | null; max_count: number };
  list_sign_ins: Record<string, never>;
  end_sign_in: { sign_in_id: string };
  export_my_data: Record<string, never>;
  delete_account: Record<string, never>;
  link_tracker: Record<string, never>;
  renew_tracker: Record<string, never>;
  remove_tracker: Record<string, never>;
  get_push_settings: Record<string, never>;
  subscribe_push: { endpoint: string; p256dh: string; auth: string };
  unsubscribe_push: Record<string, never>;
  dismiss_reminder: { reminder_id: string };
}

export type FunctionName = keyof Arguments;

const nothing = z.unknown();

const replySchemas = {
  set_profile: nothing,
  get_overview: overview,
  create_invitation: newInvitation,
  cancel_invitation: nothing,
  preview_invitation: z.object({
    inviter_name: z.string(),
    duration_s: z.number(),
    direction,
    pair_id: z.optional(z.string()),
  }),
  redeem_invitation: z.object({ pair_id: z.string(), proposal_id: z.nullable(z.string()) }),
  propose_share: z.object({ proposal_id: z.string(), accepted: z.boolean() }),
  accept_share: nothing,
  decline_share: nothing,
  pause_share: nothing,
  resume_share: nothing,
  set_precision: nothing,
  become_sender: nothing,
  stop_share: nothing,
  stop_everything: nothing,
  unpair: nothing,
  publish_position: z.object({ sharing: z.boolean(), watched: z.boolean() }),
  open_look: z.object({ until: time }),
  read_position: z.object({ server_time: time, position: z.nullable(position) }),
  set_meeting_point: nothing,
  clear_meeting_point: nothing,
  list_events: z.array(logEvent),
  list_sign_ins: z.array(
    z.object({
      id: z.string(),
      user_agent: z.nullable(z.string()),
      created_at: time,
      this_device: z.boolean(),
      is_sender: z.boolean(),
    }),
  ),
  end_sign_in: nothing,
  // Handed over as it is, with whatever a newer server adds.
  export_my_data: z.looseObject({ exported_at: z.string() }),
  delete_account: nothing,
  link_tracker: z.object({ key: z.string(), expires_at: time }),
  renew_tracker: z.object({ expires_at: time }),
  remove_tracker: nothing,
  get_push_settings: z.object({ public_key: z.nullable(z.string()), endpoint: z.nullable(z.string()) }),
  subscribe_push: nothing,
  unsubscribe_push: nothing,
  dismiss_reminder: nothing,
};

export type Reply<Name extends FunctionName> = z.infer<(typeof replySchemas)[Name]>;

export const replies: { [Name in FunctionName]: z.ZodMiniType<Reply<Name>> } = replySchemas;
