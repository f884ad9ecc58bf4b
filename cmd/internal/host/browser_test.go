//go:build cgo && linux

package host

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/league/store"
)

var pictures = flag.String("pictures", "", "a folder for a picture of each page that the browser visits")

// A visitor is a tab of a browser.
type visitor struct {
	*testing.T
	ctx context.Context
}

func newVisitor(t *testing.T) visitor {
	path, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("it needs chromium on PATH, and no -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); quit() })
	v := visitor{t, ctx}
	v.do(chromedp.EmulateViewport(1280, 800))
	return v
}

func (v visitor) do(actions ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	if err := chromedp.Do(v.ctx, actions...); err != nil {
		v.Fatal(err)
	}
}

// await waits until an expression holds, whatever pages load meanwhile.
func (v visitor) await(expression string) {
	v.Helper()
	for start := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if holds, _ := chromedp.Run(v.ctx, chromedp.Evaluate[bool]("!!("+expression+")")); holds {
			return
		}
		if time.Since(start) > 2*time.Minute {
			text, _ := chromedp.Run(v.ctx, chromedp.Evaluate[string]("document.body.innerText"))
			v.Fatalf("gave up waiting for %s in:\n%.2000s", expression, text)
		}
	}
}

func holding(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (v visitor) sees(selector, text string) {
	v.Helper()
	v.await(holding(selector, text))
}

func (v visitor) clicks(selector, text string) {
	v.Helper()
	v.await(`document.readyState === "complete" && (` + holding(selector, text) + ".click(), true)")
}

func (v visitor) picture(name string) {
	if *pictures != "" {
		check(os.WriteFile(filepath.Join(*pictures, name+".png"), must(chromedp.Run(v.ctx, chromedp.CaptureScreenshot())), 0o666))
	}
}

// watches goes from the standings to an entrant's page, and through a replay from there.
func (v visitor) watches(name string) {
	v.Helper()
	v.clicks("td a", name)
	v.sees("h1", name)
	v.picture("entrant")
	v.clicks(".results td:first-child a", "")
	v.sees(".caption", "Step 0 of")
	v.clicks("button", "End")
	v.await(`/wins|draw/.test(document.querySelector(".caption").textContent) && document.querySelector(".board [data-piece]")`)
	v.sees(".sides", name)
	v.picture("replay")
	v.await(`!document.querySelector("img") && !window.escaped`)
}

func TestAnAuthorAndAReaderInABrowser(t *testing.T) {
	const name = `</script><img src=x onerror="window.escaped=1">`
	v := newVisitor(t)
	c := newContest(t, "evolution", func(c *Config) {
		check(c.Site.Pool.Store().Add(store.Entry{Name: "house", Spec: "random"}))
		c.Contest.Pause = 2 * time.Second
	})
	token, folder := must(c.db.Invite(name)), t.TempDir()
	upload := func(file string, content []byte) {
		check(os.WriteFile(filepath.Join(folder, file), content, 0o666))
		v.do(chromedp.SetUploadFiles(chromedp.CSS("#zip"), []string{filepath.Join(folder, file)}))
	}
	signIn := func(token string) {
		v.sees("label", "Your token")
		v.do(chromedp.SendKeys(chromedp.CSS("#token"), token))
		v.clicks("button", "Sign in")
	}

	v.do(chromedp.Navigate(c.url))
	v.clicks("nav a", "Enter a bot")
	signIn("wrong")
	v.sees("#refusal", "not known")
	signIn(token)
	v.sees("#name", name)
	upload("notes.zip", []byte("no zip"))
	v.sees("#refusal", "not a zip file")
	upload("broken.zip", pythonBot(`sys.exit("<img src=x>")`, "pass").Zip)
	v.sees("#uploads pre", "<img src=x>")
	_, starter := c.get("/starters/python.zip")
	upload("python.zip", []byte(starter))
	v.sees("#uploads", "is on the ladder")
	c.awaitGames(name, 2)
	check(c.db.Retire("house")) // Each game more is a replay more to export.
	v.clicks("button", "Refresh")
	v.sees("#logs pre", "scored")
	v.await(`!document.querySelector("img")`)
	v.picture("author")

	v.clicks("nav a", "Standings")
	v.sees("h1", "Standings")
	v.picture("standings")
	v.watches(name)

	exported := c.Site
	exported.Open = false
	must(exported.Export(t.Context(), folder, 1))
	v.do(chromedp.Navigate("file://" + filepath.Join(folder, "index.html")))
	v.watches(name)
}
