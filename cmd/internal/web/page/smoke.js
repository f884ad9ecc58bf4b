// Plays the first lesson and a short battle in Firefox, at the address that it is given. It fails on any error.

import { launch } from "puppeteer-core";

const [executablePath, address] = process.argv.slice(2);
const browser = await launch({ browser: "firefox", executablePath, timeout: 180_000 });
try {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1280, height: 720 });

  const ready = (selector) =>
    page.waitForFunction(
      (selector) => !document.querySelector("[aria-busy=true]") && document.querySelector(selector)?.checkVisibility(),
      {},
      selector,
    );
  const press = async (selector) => {
    await ready(selector);
    const middle = await page.$eval(selector, (element) => {
      element.closest(".board") ?? element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
    await page.mouse.click(...middle);
  };

  await page.goto(address);
  await page.evaluate(() => localStorage.setItem("pace", "0"));
  await press(".welcome .learn");
  for (const selector of [".objective .star", ".confirm", ".confirm"]) await press(selector);
  await ready(".guide.done");

  await page.evaluate(() => location.assign("#/lesson/evolution/battle"));
  await press(".to-battle");
  await press(".bar .rule");
  await ready(".rulebook .cited");
  await page.keyboard.press("Escape");
  await press("[data-tab=Options]");
  for (;;) {
    await ready("[data-state=deciding], [data-state=over]");
    if (await page.$("[data-state=over]")) break;
    await press(".options button");
    await press(".confirm");
  }
  await press(".cover a[href*=review]");
  await ready(".pane progress, .account");
  await press(".brand");
  await press(".saved .glance");
  await ready(".saved .thumbnail");
  if (faults.length > 0) throw faults[0];
} finally {
  await browser.close();
}
