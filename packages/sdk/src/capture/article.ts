import { addressToId } from '@tactful/core';
import { find } from '../guest.ts';

/** The page's own heading. Those of logos and of listed items are links. */
export const HEADLINE = 'h1:not(a *,:has(a))';
const PRIVATE_ADDRESS = /\b(account|checkout|login|password|reset|settings|token)\b/i;
/** Themes date this page like a post. Only a whole path counts, after a language's code at most. */
const ABOUT_ADDRESS = /^(\/\w\w)?\/about(-us|-me)?(\/|\.html)?$/;

export const findAll = (selector: string) => [...document.querySelectorAll(selector)];

/** Some themes dress every page as an article, so these signs overrule them. Only a dated page may have such a slug. */
export const looksPrivate = (isDated?: unknown) =>
  find(':is(main,article) [type=password]') ||
  (!isDated && PRIVATE_ADDRESS.test(location.pathname + location.search));

/** The mark that names the page itself, as opposed to an item listed on it. */
export const findPageMark = () =>
  find(`body[data-tactful-item],[data-tactful-item] ${HEADLINE}`)?.closest<HTMLElement>(
    '[data-tactful-item]',
  );

const isArticle = (hasOwnBody: unknown) => {
  const isDated = find('[property$=published_time]');
  const isList = !isDated && !hasOwnBody && findAll('article')[1];
  return (
    // WordPress and Ghost say on the body what kind of page it is, whatever an SEO plugin says in the head.
    find('body:is(.single-post,.post-template)') ||
    (!find('body:is(.home,.archive,.search,.page-template,[class*=page-id-])') &&
      !ABOUT_ADDRESS.test(location.pathname) &&
      !looksPrivate(isDated) &&
      !isList &&
      (find('[content=article]') ||
        (hasOwnBody && find('article time')) ||
        findAll('[type*=ld]').some((data) => /"(\w*Article|BlogPosting)"/.test(data.textContent))))
  );
};

/** Makes a function that gives the id of the article that the page now shows, or else ''. */
export const createArticleFinder = (): (() => string) => {
  const firstPaths: Record<string, string> = {};
  /** A single-page app moves the address first, and may never update its head. */
  const isLeftOver = (content: string) => {
    firstPaths[content] ??= location.pathname;
    return firstPaths[content] !== location.pathname;
  };

  return () => {
    const canonical = find<HTMLLinkElement>('[rel=canonical]')?.href;
    const hasOwnBody = find(`article ${HEADLINE}`);
    const isHeadOld = isLeftOver(`${canonical}`);
    const isBodyOld = isLeftOver(`${canonical}${(hasOwnBody ?? find(HEADLINE))?.textContent}`);
    return (
      findPageMark()?.dataset.tactfulItem ||
      (!isBodyOld && isArticle(hasOwnBody) && (!isHeadOld || (hasOwnBody && !looksPrivate()))
        ? addressToId((!isHeadOld && canonical) || location.href)
        : '')
    );
  };
};
