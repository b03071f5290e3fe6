import { chromium } from 'playwright-core';
import { findProgram } from '../../src/storage/search-path.ts';

export const CHROMIUM = findProgram(['chromium', 'chromium-browser', 'google-chrome']);

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM });
}

/** A page that collects its errors, and any dialog that a script opens, in `faults`. */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  return { page, faults };
}
