package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (s *site) armyFiles() string {
	var files []string
	for _, f := range ask[map[string][]file](s, "library/acw", nil)["armies"] {
		files = append(files, f.Name+"="+string(f.Text))
	}
	return strings.Join(files, ", ")
}

func TestAFileOfTheLibraryIsReplacedOnlyOnRequest(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		text, ifTaken string
		status        int
		want          []string
	}{
		{"one", "", http.StatusOK, []string{"Mine.yaml=one"}},
		{"one", "", http.StatusOK, []string{"Mine.yaml=one"}},
		{"two", "", http.StatusConflict, []string{"Mine.yaml=one"}},
		{"two", keepBoth, http.StatusOK, []string{"Mine.yaml=one", "Mine 2.yaml=two"}},
		{"two", keepBoth, http.StatusOK, []string{"Mine.yaml=one", "Mine 2.yaml=two"}},
		{"three", replaceOther, http.StatusOK, []string{"Mine.yaml=three", "Mine 2.yaml=two"}},
	} {
		status, _ := s.send("library/acw/armies", keepRequest{file{"Mine.yaml", []byte(c.text)}, c.ifTaken})
		got := serve(t, s.Config).armyFiles()
		for _, want := range c.want {
			if status != c.status || !strings.Contains(got, want) || strings.Count(got, "=") != len(c.want) {
				t.Fatalf("%+v: status %d, and the library has %s", c, status, got)
			}
		}
	}
}

func TestAnyNameStaysInTheLibrarysFolder(t *testing.T) {
	s := newSite(t)
	names := []string{"../../token", `a\b:c`, "CON.yaml", ".hidden", "", "Légion ½", strings.Repeat("軍", 200)}
	for i, name := range names {
		ask[any](s, "library/acw/armies", keepRequest{file: file{name, fmt.Append(nil, i)}})
	}
	files, listed := must(os.ReadDir(filepath.Join(s.Saves, "armies", "acw"))), s.armyFiles()
	if len(files) != len(names) || strings.Count(listed, "=") != len(names) || !strings.Contains(listed, "Légion ½.yaml") {
		t.Errorf("the library has %s", listed)
	}
	if status, _ := s.send("library/acw/saves", keepRequest{file: file{"a", []byte("a")}}); status == http.StatusOK {
		t.Error("a request chose the folder")
	}
}

func TestThePageBringsOverWhatTheBrowserHeld(t *testing.T) {
	b := visit(launch(t), newSite(t))
	army := func(unit string) file {
		return file{"Mine.yaml", []byte("name: Mine\nallegiance: union\nunits: [{type: " + unit + "}]\n")}
	}
	ask[any](b.site, "library/acw/armies", keepRequest{file: army("cannon")})
	b.text(fmt.Sprintf(`localStorage.setItem("armies/acw", %q)`, must(json.Marshal([]file{army("line, size: company")}))))
	b.do(chromedp.Reload())
	b.goTo("#/army/acw")
	b.choose("Start from", "Mine 2.yaml")
	b.shows(".total", "Points57")
	if left := b.text(`localStorage.getItem("armies/acw")`); left != "" {
		t.Error("the browser still holds", left)
	}
	b.press(".play", "")
	b.shows(".notices", "another Mine.yaml")
	b.press(".keep-both", "")
	b.shows(".remarks", "Blue has 57 points")
	if files := b.armyFiles(); !strings.Contains(files, "Mine.yaml="+string(army("cannon").Text)) {
		t.Errorf("the library has %s", files)
	}
}
