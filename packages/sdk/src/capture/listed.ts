import { addressToId } from '@tactful/core';
import { attempt, find } from '../guest.ts';
import { findAll, findPageMark, HEADLINE, looksPrivate } from './article.ts';

/** How blog themes wrap a post's summary. */
export const SUMMARIES = 'article,.hentry';

/** A listed item's id, and the id that its link has by address. */
type Listed = [id?: string | undefined, address?: string | undefined, element?: Element];

/** The listed item that `target` is part of: an element that `named` matches, or one like a post's summary. */
export const findListed = (target: Element, named: string): Listed => {
  const marked = target.closest<HTMLElement>(named);
  const isNamed = marked && marked !== findPageMark();
  const element = isNamed ? marked : target.closest<HTMLElement>(SUMMARIES);
  if (!element) return [];
  const link =
    element.closest('a') ??
    find<HTMLAnchorElement>(':is(h1,h2,h3,h4) a,a:has(h1,h2,h3,h4)', element) ??
    find<HTMLAnchorElement>(isNamed ? 'a' : ':scope:has(h2,h3)>a', element);
  const address = link?.href && addressToId(link.href);
  return isNamed ||
    (link?.host === location.host &&
      address !== addressToId(location.href) &&
      !find(`${named},${SUMMARIES},${HEADLINE}`, element) &&
      !looksPrivate())
    ? [(isNamed && element.dataset.tactfulItem) || address, address, element]
    : [];
};

/** Parts a share link into its own address, which is the post's for Jetpack, and the words of its parameters. */
const SEPARATOR = /[?&]\w+=|%20|%0A|\+/;

/** The listed item whose address a share link holds. */
export const findShared = (link: HTMLAnchorElement | null, named: string): string | undefined => {
  const addresses = link?.href
    .split(SEPARATOR)
    .map((part) => attempt(() => addressToId(decodeURIComponent(part))));
  return findAll(`${named},${SUMMARIES}`)
    .map((element) => findListed(element, named))
    .find(([, address]) => address && addresses?.includes(address))?.[0];
};
