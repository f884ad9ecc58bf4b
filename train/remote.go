package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/jobs"
)

// JobKind is the kind of the jobs of self-play, which [NewHandler] plays. Snapshots
// are rated by the jobs of a league.
const JobKind = "self-play"

// maxAside is how many games a call sets aside before it stops.
const maxAside = 100

// An order is some games of a batch, for a worker.
type order struct {
	Terms runTerms  `json:"terms"`
	Model jobs.File `json:"model"`
	// Frozen has the opponent in each game against [Past], by its number.
	Frozen map[int]jobs.File `json:"frozen"`
	First  int               `json:"first"`
	Count  int               `json:"count"`
}

// runTerms are the part of an order that is the same throughout a run.
type runTerms struct {
	Recipe    config             `json:"settings"`
	Games     []jobs.Description `json:"games"`
	Opponents []jobs.Description `json:"opponents"`
}

func (p *selfPlay) describe() (*runTerms, error) {
	c := &runTerms{Recipe: p.config}
	for _, game := range p.games {
		described, err := jobs.DescribeGame(game)
		if err != nil {
			return nil, err
		}
		c.Games = append(c.Games, described)
	}
	dir, err := os.Getwd()
	c.Opponents = make([]jobs.Description, len(p.opponents))
	for i := 0; i < len(p.opponents) && err == nil; i++ {
		c.Opponents[i], err = jobs.DescribePlayer(p.opponents[i], agents.Options{Dir: dir})
	}
	return c, err
}

func (j job) Order() (sent jobs.Order, err error) {
	if j.terms == nil {
		if j.terms, err = j.describe(); err != nil {
			return sent, err
		}
	}
	b := j.batch
	if b.file.Content == nil {
		content, err := b.model.Bytes()
		if err != nil {
			return sent, err
		}
		b.file = jobs.NewFile(content)
	}
	o := order{Terms: *j.terms, Model: b.file, Frozen: map[int]jobs.File{}, First: j.first, Count: len(j.episodes)}
	sent.Files = []jobs.File{b.file}
	for n := o.First; n < o.First+o.Count; n++ {
		if index, plays := j.frozenOpponent(n, len(b.frozen)); plays {
			o.Frozen[n] = b.frozen[index].file
			sent.Files = append(sent.Files, o.Frozen[n])
		}
	}
	sent.Include(j.terms.Games...)
	sent.Include(j.terms.Opponents...)
	sent.Body, err = json.Marshal(o)
	return sent, err
}

func (j job) Accept(result []byte) error {
	r := sampleReader{rest: result}
	for i := range j.episodes {
		game, _ := j.turn(j.first + i)
		if err := r.episode(&j.episodes[i], j.games[game], j.config.Method == Search); err != nil {
			return fmt.Errorf("game %d: %w", j.first+i+1, err)
		}
	}
	if len(r.rest) > 0 {
		return errors.New("it has more than was asked for")
	}
	j.finish()
	return nil
}

// SetAside leaves the games without samples. The run stops once that is a whole
// batch, or many games.
func (j job) SetAside(cause error, _ []byte) error {
	for i := range j.episodes {
		j.episodes[i].seats = j.episodes[i].seats[:0]
	}
	j.aside += len(j.episodes)
	j.batch.usable -= len(j.episodes)
	if j.batch.usable == 0 || j.aside >= maxAside {
		return fmt.Errorf("%d games were set aside: %w", j.aside, cause)
	}
	j.finish()
	return nil
}

// NewHandler returns what plays the jobs of self-play on a worker's thread.
func NewHandler(site *jobs.Site) jobs.Handler { return &handler{site: site} }

// keptModels is how many models a handler keeps: all that two batches may need.
const keptModels = 2*frozenModels + 2

// A handler keeps one worker for as long as its orders are of one run.
type handler struct {
	site *jobs.Site
	// worker was made for the terms whose JSON is given.
	worker *worker
	terms  string
	// models holds those that were used last, the latest at the end.
	models   []frozenModel
	episodes []episode
	result   []byte
}

func (h *handler) Close() error {
	w := h.worker
	*h = handler{site: h.site, models: h.models}
	if w == nil {
		return nil
	}
	return w.close()
}

func (h *handler) Handle(ctx context.Context, body []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(body, &o); err != nil {
		return nil, err
	}
	model, err := h.model(ctx, o.Model)
	if err != nil {
		return nil, err
	}
	if err := h.follow(ctx, o.Terms, model); err != nil {
		return nil, err
	}
	frozen := map[int]*nn.Model{}
	for n, file := range o.Frozen {
		if frozen[n], err = h.model(ctx, file); err != nil {
			return nil, err
		}
	}
	h.episodes = slices.Grow(h.episodes[:0], o.Count)[:o.Count]
	games := assignment{o.First, h.episodes, model, func(n int) *nn.Model { return frozen[n] }}
	if err := h.worker.play(ctx, games); err != nil {
		return nil, err
	}
	h.result = h.result[:0]
	for i := range h.episodes {
		h.result = appendEpisode(h.result, &h.episodes[i])
	}
	return h.result, nil
}

func (h *handler) model(ctx context.Context, file jobs.File) (*nn.Model, error) {
	kept := frozenModel{file: file}
	if i := slices.IndexFunc(h.models, func(m frozenModel) bool { return m.file.Hash == file.Hash }); i >= 0 {
		kept = h.models[i]
		h.models = slices.Delete(h.models, i, i+1)
	} else {
		content, err := h.site.Fetch(ctx, file.Hash)
		if err != nil {
			return nil, err
		}
		if kept.Model, err = nn.Read(content); err != nil {
			return nil, err
		}
	}
	h.models = append(h.models[max(len(h.models)+1-keptModels, 0):], kept)
	return kept.Model, nil
}

// follow takes up an order's terms, for models of a design.
func (h *handler) follow(ctx context.Context, terms runTerms, design *nn.Model) error {
	// This is done for each order, as it is what notices a bot that has changed.
	c, err := h.curriculum(ctx, terms)
	if err != nil {
		return err
	}
	text, err := json.Marshal(terms)
	if err != nil || string(text) == h.terms {
		return err
	}
	err = h.Close()
	h.worker, h.terms = newSelfPlay(c, terms.Recipe).newWorker(design), string(text)
	return err
}

func (h *handler) curriculum(ctx context.Context, described runTerms) (c curriculum, err error) {
	c.games, c.opponents = make([]env.Game, len(described.Games)), make([]*agents.Player, len(described.Opponents))
	for i, game := range described.Games {
		if c.games[i], err = h.site.Game(ctx, game); err != nil {
			return c, err
		}
	}
	for i, opponent := range described.Opponents {
		if name := strings.ToLower(described.Recipe.Against[i]); name == Self || name == Past {
			c.opponents[i] = &agents.Player{Spec: name}
		} else if c.opponents[i], err = h.site.Player(ctx, c.games[0].Rules, opponent); err != nil {
			return c, err
		}
	}
	return c, nil
}
