export interface Subscription {
  topic: string;
  signInId: string;
  deliver(frame: Buffer): void;
  end(): void;
}

/** Who is listening, found by topic for a broadcast and by sign-in for a sign-out. */
export class Subscriptions {
  readonly #byKey = new Map<string, Set<Subscription>>();

  add(subscription: Subscription): void {
    for (const key of [subscription.topic, subscription.signInId]) {
      this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<Subscription>()).add(subscription));
    }
  }

  remove(subscription: Subscription): void {
    for (const key of [subscription.topic, subscription.signInId]) {
      const group = this.#byKey.get(key);
      group?.delete(subscription);
      if (group?.size === 0) this.#byKey.delete(key);
    }
  }

  find(topicOrSignInId: string): Subscription[] {
    return [...(this.#byKey.get(topicOrSignInId) ?? [])];
  }
}
