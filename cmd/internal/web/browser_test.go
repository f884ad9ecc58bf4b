package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A tab drives the page as a player does. It waits on conditions, and never for a time.
type tab struct {
	*site
	ctx context.Context
}

// patience is how long a slow machine may take over any one thing.
const patience = time.Minute

// The tests run side by side, in a few browsers that they hand on, as starting one is slow.
var browsers = make(chan *browser, 2)

// A browser is empty until a test needs it.
type browser struct {
	tab  context.Context
	quit func()
}

func TestMain(m *testing.M) {
	for range cap(browsers) {
		browsers <- &browser{quit: func() {}}
	}
	m.Run()
	for range cap(browsers) {
		(<-browsers).quit()
	}
}

// launch lends the test a browser, or skips it if there is none.
func launch(t testing.TB) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("the page's tests need chromium on PATH, and no -short")
	}
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	b := <-browsers
	t.Cleanup(func() { browsers <- b })
	if b.tab == nil {
		b.start(t, path)
	}
	return b.tab
}

func (b *browser) start(t testing.TB, path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-component-update", true), chromedp.IgnoreCertErrors)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b.quit = func() { closeTab(); quit() }
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 720)); err != nil {
		b.quit()
		t.Fatal(err)
	}
	b.tab = ctx
}

// visit loads the page of a site, and fails the test on any error that its script throws.
func visit(ctx context.Context, s *site) *tab {
	b := &tab{s, ctx}
	b.do(chromedp.Navigate(s.url + "/?token=" + s.Token()))
	b.text(`localStorage.setItem("pace", 0), window.faults = "",
		["error", "unhandledrejection"].map((kind) => addEventListener(kind, (e) => { faults += (e.error ?? e.reason).stack }))`)
	s.t.Cleanup(func() {
		if faults := b.text("window.faults"); faults != "" {
			s.t.Error(faults)
		}
	})
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// text returns the value of an expression as text.
func (b *tab) text(script string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String(("+script+") ?? '')"))
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// await returns the value of an expression once it has one, and the page has no request out.
func await[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	// An expression may throw while its screen is still loading. That would end the
	// polling without an answer, and without its timeout.
	ready := `(() => { try { return !document.querySelector("[aria-busy=true]") && (` + expression + `) } catch { return false } })()`
	ctx, cancel := context.WithTimeout(b.ctx, 2*patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Poll[T](ready,
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		b.t.Fatalf("%s: %v\nThe page says: %s", expression, err, b.text(`[...document.querySelectorAll(".bubble, .notices, .bar, .sheet")].map((e) => e.innerText)`))
	}
	return value
}

// shows waits for an element that holds a text.
func (b *tab) shows(selector, text string) {
	b.t.Helper()
	await[bool](b, `[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// pixel returns the middle of the first element that holds a text.
func (b *tab) pixel(selector, text string) [2]float64 {
	b.t.Helper()
	return await[[2]float64](b, `[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility() && e.textContent.includes(%q)).slice(0, 1).map((e) => {
		if (!e.closest(".board")) e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})[0]`, selector, text)
}

// spot returns the pixel of a point of the table, written as x,y.
func (b *tab) spot(point string) [2]float64 {
	b.t.Helper()
	return await[[2]float64](b, `[new DOMPoint(%s).matrixTransform(document.querySelector(".world").getScreenCTM())].map((p) => [p.x, p.y])[0]`, point)
}

func (b *tab) mouse(kind input.DispatchMouseEventType, at [2]float64) {
	b.do(chromedp.MouseEvent(kind, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *tab) click(at [2]float64) {
	b.mouse(chromedp.MousePressed, at)
	b.mouse(chromedp.MouseReleased, at)
}

func (b *tab) press(selector, text string) {
	b.t.Helper()
	b.click(b.pixel(selector, text))
}

func (b *tab) drag(from, to [2]float64) {
	b.mouse(chromedp.MousePressed, from)
	b.mouse(chromedp.MouseMoved, [2]float64{from[0] + 9, from[1]})
	b.mouse(chromedp.MouseMoved, to)
	b.mouse(chromedp.MouseReleased, to)
}

// goTo shows another screen, and waits until the last has gone.
func (b *tab) goTo(hash string) {
	b.t.Helper()
	// The first screen replaces the noscript, and must not be taken for the one asked for.
	await[bool](b, `(window.last = document.body.firstElementChild).localName !== "noscript"`)
	b.text(fmt.Sprintf(`location.hash = %q`, hash))
	await[bool](b, "!last.isConnected")
}

// openNew opens a new game, and goes past its briefing.
func (b *tab) openNew(id string) {
	b.t.Helper()
	b.goTo("#/game/" + id)
	b.press(".to-battle", "")
}

// choose picks from a drop-down list, whose own window the mouse cannot reach.
func (b *tab) choose(name, label string) {
	b.t.Helper()
	await[bool](b, `[...document.querySelectorAll('select[name=%q] option')].filter((o) => o.text.includes(%q)).slice(0, 1)
		.some((o) => (o.selected = true) && o.parentNode.dispatchEvent(new Event("change")))`, name, label)
}

// gameID returns the ID of the game that is open.
func (b *tab) gameID() string {
	await[bool](b, `!!document.querySelector(".stage[data-state]")`)
	return strings.TrimPrefix(b.text("location.hash"), "#/game/")
}
