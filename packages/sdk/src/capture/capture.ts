import { addressToId, SECOND, VIA_PARAMETER } from '@tactful/core';
import type { Context } from '../context.ts';
import { attempt, on, onContent } from '../guest.ts';
import { createArticleFinder, findAll } from './article.ts';
import { findListed, findShared, SUMMARIES } from './listed.ts';
import { watchSkips } from './skips.ts';
import { createVisibleTime } from './visible-time.ts';
import { createVisit } from './visit.ts';

/** A mail or a WhatsApp message to nobody in particular, Jetpack's `?share=`, and the common networks' addresses. */
const SHARE_LINK = /^mailto:\?|\?share=|((wa\.me|send)\D*|(intent|shar|submit|create).*)[?&](u|url|text)=/;

/** Text that runs past 2,000 characters is a post shown in full. Whoever scrolled past it may have read it. */
const isFullText = (element: Element) => element.textContent[2000];

/** `PerformanceNavigation.TYPE_RELOAD` */
const RELOAD = 1;

/** Records what the reader does on the page, with no help from its code. */
export const capture = (context: Context): void => {
  const { sdk, options, debug, isRecording } = context;
  const { recall, isInVisit, remember } = createVisit(context);
  const named = `[data-tactful-item]${options.items ? `,${options.items}` : ''}`;
  const findArticle = createArticleFinder();
  const visibleTime = createVisibleTime();
  /** The key under which the visit holds the open of the page's article. */
  let articleKey = '';
  let isReload = performance.navigation.type === RELOAD;
  let countedUntil = 0;
  /** The item that was last captured or clicked. */
  let inHand: string | undefined;
  /** What the last click recorded, so that a control that calls `print()` or `share()` counts once. */
  let clicked: string | undefined;

  const lastOpen = (item: string | undefined) => (recall(item)?.type === 'skip' ? undefined : recall(item));

  const open = (item: string, via?: string | null): void => {
    const last = lastOpen(item);
    inHand = item;
    if (last && (via ? via === last.via : isReload || isInVisit(last)))
      debug('not recorded: same visit', item);
    else sdk.track(last && !via ? 'reopen' : 'open', item, { via: via! });
  };

  /** Sends the article's open again, with the time that it has been in view. */
  const countReadingTime = (): void => {
    const seconds = Math.round((visibleTime() - countedUntil) / SECOND);
    const event = recall(articleKey);
    countedUntil = visibleTime();
    if (!event || !seconds) return;
    event.seconds = (event.seconds ?? 0) + seconds;
    remember(articleKey, event);
    context.enqueue(event);
  };

  const skips = attempt(() =>
    watchSkips(visibleTime, (element) =>
      attempt(() => {
        [inHand] = findListed(element, named);
        if (inHand && !isFullText(element) && !lastOpen(inHand) && !isInVisit(recall(inHand)))
          sdk.track('skip', inHand);
      }),
    ),
  );

  const scan = (): void => {
    // A withdrawal erases the open, so a new consent counts the article again.
    if (!isRecording()) articleKey = '';
    if (document.readyState === 'loading' || document.hidden) return;
    const article = findArticle();
    if (article !== context.current || (article && !articleKey && isRecording())) {
      countReadingTime();
      // A list may know this page by an id of its own, and its click has been counted under that.
      const address = addressToId(location.href);
      const key = article && (isInVisit(lastOpen(address)) ? address : article);
      if (key) open(key, new URL(location.href).searchParams.get(VIA_PARAMETER));
      else debug('not recorded: no article');
      articleKey = isRecording() ? key : '';
    }
    if (article !== context.current) {
      context.current = article;
      context.announce({ kind: 'page' });
    }
    isReload = false;
    findAll(`${named},${SUMMARIES}`).map(skips!.observe);
  };

  const onClick = ({ target, button }: MouseEvent & { target: Element }): void => {
    const link = target.closest('a');
    if (button > (link ? 1 : 0)) return;
    const [item, address, element] = findListed(target, named);
    const isOnItem = address
      ? link && addressToId(link.href) === address
      : !target.closest(`:is(${named}) :is(button,input,label)`);
    inHand = item ?? context.current;
    clicked =
      target.closest<HTMLElement>('[data-tactful]')?.dataset.tactful ??
      (SHARE_LINK.test(link?.href as string) ? 'share' : item && isOnItem ? 'open' : undefined);
    if (clicked === 'open' && item) {
      open(item);
      if (address && address !== articleKey && lastOpen(item)) remember(address, lastOpen(item)!);
      skips?.choose(element!);
    } else if (clicked) sdk.track(clicked, inHand || findShared(link, named)!);
  };

  sdk.subscribe((change) => {
    if (change.kind === 'reader') scan();
    if (change.kind !== 'event') return;
    const { item, type, via } = change.event;
    // The elements' events and those of the page's click handlers count too; a bulk of others would cost time.
    if (
      (item === inHand || via || window.event) &&
      (/open$/.test(type) || (type === 'skip' && !lastOpen(item)))
    ) {
      remember(item, change.event);
    }
  });
  on('click', onClick);
  on('auxclick', onClick);
  on('beforeprint', () => {
    if (clicked !== 'print') sdk.track('print', context.current!);
    clicked = undefined;
  });
  on('visibilitychange', () => {
    countReadingTime();
    scan();
  });
  on('DOMContentLoaded', scan);
  onContent(scan);

  const { share } = navigator;
  if (share) {
    navigator.share = async (data) => {
      const item = clicked !== 'share' && (inHand ?? context.current);
      await share.call(navigator, data);
      if (item) sdk.track('share', item);
    };
  }
};
