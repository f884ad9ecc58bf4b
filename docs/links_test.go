package docs

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A page has the addresses of its links and pictures, and the anchors of its headings.
type page struct{ links, anchors []string }

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// addAnchor names a heading as GitHub does: a repeated one gets -1, -2 and so on.
func (p *page) addAnchor(heading string) {
	name := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := name
	for n := 1; slices.Contains(p.anchors, anchor); n++ {
		anchor = fmt.Sprintf("%s-%d", name, n)
	}
	p.anchors = append(p.anchors, anchor)
}

func wordsOf(node ast.Node, source []byte) (words string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words += wordsOf(child, source)
	}
	return words
}

func readPage(files fs.FS, name string) (page, error) {
	var p page
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return p, err
	}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			p.addAnchor(wordsOf(node, source))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		}
		return ast.WalkContinue, nil
	})
	return p, err
}

// faultsOf lists the manual's links that lead nowhere, and its pages to which no links lead from the README.
func faultsOf(t *testing.T, files fs.FS) (faults []string) {
	pages := map[string]page{}
	read := func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".md" {
			pages[name], err = readPage(files, name)
		}
		return err
	}
	for _, root := range []string{"README.md", "docs"} {
		if err := fs.WalkDir(files, root, read); err != nil {
			t.Fatal(err)
		}
	}
	reached := []string{"README.md"}
	for i := 0; i < len(reached); i++ {
		name := reached[i]
		for _, link := range pages[name].links {
			address, err := url.Parse(link)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if address.IsAbs() {
				continue
			}
			target := name
			if address.Path != "" {
				target = path.Join(path.Dir(name), address.Path)
			}
			if _, err := fs.Stat(files, target); err != nil {
				faults = append(faults, name+": no such file: "+link)
			} else if address.Fragment != "" && !slices.Contains(pages[target].anchors, address.Fragment) {
				faults = append(faults, name+": no such heading: "+link)
			}
			if !slices.Contains(reached, target) {
				reached = append(reached, target)
			}
		}
	}
	for name := range pages {
		if !slices.Contains(reached, name) {
			faults = append(faults, name+": no links lead to it from the README")
		}
	}
	slices.Sort(faults)
	return faults
}

func TestLinksLeadSomewhereAndReachEveryPage(t *testing.T) {
	for _, fault := range faultsOf(t, os.DirFS("..")) {
		t.Error(fault)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	got := faultsOf(t, fstest.MapFS{
		"README.md": {Data: []byte("[a](docs/a.md#the-bots-botyaml) [b](docs/a.md#twice-1) [c](docs/a.md#twice-2)\n" +
			"[d](https://example.org/x.md) `[e](code.md)`\n")},
		"docs/a.md": {Data: []byte("# The bot's `bot.yaml`\n## Twice\n## Twice\n```sh\n# comment\n```\n" +
			"| A |\n| --- |\n| [f](#comment) ![g](gone.png) [h](../README.md) |\n")},
		"docs/lost.md": {},
	})
	want := []string{
		"README.md: no such heading: docs/a.md#twice-2",
		"docs/a.md: no such file: gone.png",
		"docs/a.md: no such heading: #comment",
		"docs/lost.md: no links lead to it from the README",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
