// Two tabs of a first visit, each of which makes a secret before it has seen the other's.
import { listen } from '../support/pages.ts';
import { delivered, expect, settle, storageOf, test } from './support/test.ts';

test.beforeEach(async ({ page, context, site }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await tab.goto(site.page('/'));
    await tab.evaluate(settle);
  }
  // A tab sees another's writes to localStorage only between tasks, and a synchronous request holds it in one.
  const gate = await listen(async (_, response) => {
    await page.evaluate(() => tactful.track('share', 'first'));
    await page.evaluate(settle);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end();
  });
  await other.evaluate((url) => {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    tactful.track('share', 'second');
  }, gate.origin);
  gate.stop();
  await other.evaluate(settle);
  await other.close();
  expect(new Set(site.stored().map(({ source }) => source)).size).toBe(2);
  await page.reload();
});

test('forget erases what both tabs sent', async ({ page, site }) => {
  expect(await page.evaluate(() => tactful.forget())).toBe(true);
  expect(site.log()).toEqual([]);
  expect((await storageOf(page)).local).toEqual({});
});

test('export holds what both tabs recorded', async ({ page }) => {
  const { device, collector } = await page.evaluate(() => tactful.export());
  for (const { events } of [device, collector])
    expect(events.map(({ item }) => item).sort()).toEqual(['first', 'second']);
});

test('a sign-in joins what both tabs sent to the reader', async ({ page, site }) => {
  await page.evaluate((token) => tactful.identify(token), await site.account.token('twin'));
  await page.evaluate(settle);
  expect(site.stored().map(({ reader }) => reader)).toEqual(['twin', 'twin']);
  expect((await page.evaluate(() => tactful.export())).collector.events).toHaveLength(2);
});

test('after a reset, the next person reaches neither secret', async ({ page, site }) => {
  await page.evaluate(() => {
    tactful.reset();
    return tactful.forget();
  });
  expect(await delivered(page, site)).toEqual(['share first', 'share second']);
});
