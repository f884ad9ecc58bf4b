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
	Course runTerms    `json:"runTerms"`
	Model  jobs.File   `json:"model"`
	Past   []jobs.File `json:"past"`
	First  int         `json:"first"`
	Count  int         `json:"count"`
}

// A runTerms is the part of an order that is the same throughout a run.
type runTerms struct {
	Recipe    config             `json:"config"`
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
	if j.runTerms == nil {
		if j.runTerms, err = j.describe(); err != nil {
			return sent, err
		}
	}
	if j.modelFile.Content == nil {
		content, err := j.model.Bytes()
		if err != nil {
			return sent, err
		}
		j.modelFile = jobs.NewFile(content)
	}
	sent.Files = append([]jobs.File{j.modelFile}, j.frozenFiles...)
	sent.Include(j.runTerms.Games...)
	sent.Include(j.runTerms.Opponents...)
	sent.Body, err = json.Marshal(order{Course: *j.runTerms, Model: j.modelFile, Past: j.frozenFiles, First: j.first, Count: len(j.episodes)})
	return sent, err
}

func (j job) Accept(result []byte) error {
	r := sampleReader{rest: result, searched: j.config.Method == Search}
	for i := range j.episodes {
		game, _ := j.turn(j.first + i)
		if err := r.episode(&j.episodes[i], j.games[game]); err != nil {
			return fmt.Errorf("game %d: %w", j.first+i+1, err)
		}
	}
	if len(r.rest) > 0 {
		return errors.New("it has more than was asked for")
	}
	return nil
}

// SetAside leaves the games without samples. The run stops once that is a whole
// batch, or many games.
func (j job) SetAside(cause error, _ []byte) error {
	for i := range j.episodes {
		j.episodes[i].seats = j.episodes[i].seats[:0]
	}
	j.aside, j.usable = j.aside+len(j.episodes), j.usable-len(j.episodes)
	if j.usable == 0 || j.aside >= maxAside {
		return fmt.Errorf("%d games were set aside: %w", j.aside, cause)
	}
	return nil
}

// NewHandler returns what plays the jobs of self-play on a worker's thread.
func NewHandler(site *jobs.Site) jobs.Handler { return &handler{site: site} }

// A handler keeps a selfPlay with one worker for as long as its orders are of one runTerms.
type handler struct {
	site *jobs.Site
	// selfPlay was made for the runTerms whose JSON is given, and has the model of that hash.
	selfPlay        *selfPlay
	runTerms, model string
	result          []byte
}

func (h *handler) Close() error {
	p := h.selfPlay
	if *h = (handler{site: h.site}); p == nil {
		return nil
	}
	return p.close()
}

func (h *handler) Handle(ctx context.Context, body []byte) ([]byte, error) {
	var o order
	if err := json.Unmarshal(body, &o); err != nil {
		return nil, err
	}
	if err := h.follow(ctx, o); err != nil {
		return nil, err
	}
	if err := h.recall(ctx, o.Past); err != nil {
		return nil, err
	}
	p := h.selfPlay
	if len(p.episodes) == 0 {
		p.episodes = make([]episode, 1)
	}
	h.result = h.result[:0]
	for n := range o.Count {
		if err := p.playGame(ctx, p.workers[0], o.First+n, &p.episodes[0]); err != nil {
			return nil, err
		}
		h.result = appendEpisode(h.result, &p.episodes[0])
	}
	return h.result, nil
}

// follow takes up an order's runTerms and model.
func (h *handler) follow(ctx context.Context, o order) error {
	// This is done for each order, as it is what notices a bot that has changed.
	c, err := h.curriculum(ctx, o.Course)
	if err != nil {
		return err
	}
	text, err := json.Marshal(o.Course)
	if err != nil || string(text) == h.runTerms && o.Model.Hash == h.model {
		return err
	}
	content, err := h.site.Fetch(ctx, o.Model.Hash)
	if err != nil {
		return err
	}
	model, err := nn.Read(content)
	if err != nil {
		return err
	}
	if string(text) == h.runTerms {
		copy(h.selfPlay.model.Weights, model.Weights)
	} else {
		err = h.Close()
		h.selfPlay = newSelfPlay(c, model, o.Course.Recipe, env.ParseSeed(o.Course.Recipe.Seed), 1, nil)
	}
	h.runTerms, h.model = string(text), o.Model.Hash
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

// recall takes up an order's past models.
func (h *handler) recall(ctx context.Context, past []jobs.File) (err error) {
	if slices.EqualFunc(past, h.selfPlay.frozenFiles, func(a, b jobs.File) bool { return a.Hash == b.Hash }) {
		return nil
	}
	contents := make([][]byte, len(past))
	for i, file := range past {
		if contents[i], err = h.site.Fetch(ctx, file.Hash); err != nil {
			return err
		}
	}
	return h.selfPlay.setFrozen(contents)
}
