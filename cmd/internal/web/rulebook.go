package web

import (
	"bytes"
	"io/fs"
	"net/http"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/sandtable/sandtable/docs"
)

// title returns a game's name with the heading of its rulebook, if it has one, in place of its first part.
func title(game string) string {
	rules, scenario, _ := strings.Cut(game, "/")
	if docs.Title(rules) == rules {
		return game
	}
	return strings.TrimSuffix(docs.Title(rules)+" · "+scenario, " · ")
}

// rulebook returns the players' rulebook as HTML. A game of another module may ship its own, as rulebook.md.
func (s *Server) rulebook(r *http.Request) (any, error) {
	rules, err := s.Catalogue.Rules(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	text, err := fs.ReadFile(docs.Rulebooks, "rules/"+rules.Name+".md")
	if err != nil && rules.Files != nil {
		text, err = fs.ReadFile(rules.Files, "rulebook.md")
	}
	if err != nil {
		return nil, failf(http.StatusNotFound, "this game has no rulebook here")
	}
	var html bytes.Buffer
	err = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(text, &html)
	return html.String(), err
}

// rulebookPicture serves a picture at the address by which a rulebook names it.
func rulebookPicture(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, docs.Rulebooks, "rules/pictures/"+r.PathValue("name"))
}
