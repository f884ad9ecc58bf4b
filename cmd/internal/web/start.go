package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

// An offer is a game on the start page.
type offer struct {
	Name      string   `json:"name"`
	Title     string   `json:"title"`
	Summary   string   `json:"summary"`
	Scenarios []string `json:"scenarios"`
	Armies    []string `json:"armies"`
}

func (s *Server) startPage(*http.Request) (any, error) {
	var offers []offer
	for _, rules := range s.Catalogue.All() {
		heading := title(rules.Name)
		offers = append(offers, offer{
			Name: rules.Name, Title: heading, Summary: strings.TrimPrefix(rules.Summary, heading+": "),
			Scenarios: games.Scenarios(rules), Armies: games.Armies(rules),
		})
	}
	return map[string]any{"games": offers, "league": s.League != nil, "training": s.Metrics != ""}, nil
}

// ForPeople returns a built-in game as people play it. Its default scenario may open with moves drawn at
// random, to tell games between agents apart: it is then the first that does not.
func ForPeople(catalogue *games.Catalogue, game env.Game) env.Game {
	if game.Scenario.Info().Opening == 0 {
		return game
	}
	for _, name := range games.Scenarios(game.Rules) {
		other, err := catalogue.Load(env.File{Name: game.Rules.Name + "/" + name}, nil)
		if err == nil && other.Scenario.Info().Opening == 0 {
			return other
		}
	}
	return game
}

// A lobby is what the start page needs of the one game that it shows, as that takes loading.
type lobby struct {
	Opponents []opponent `json:"opponents"`
	// Scenario is the one to start from.
	Scenario string `json:"scenario"`
	Newcomer bool   `json:"newcomer"`
}

func (s *Server) lobby(r *http.Request) (any, error) {
	game, err := s.Catalogue.Load(env.File{Name: r.PathValue("game")}, nil)
	if err != nil {
		return nil, err
	}
	rung := s.matched(game.Rules)
	matched := opponent{
		ID: matchedID, Name: "Matched to you: " + rung.Name, Timed: rung.Timed,
		About: "It gets stronger when you win, and gentler when you lose.",
	}
	place := 1
	if s.matchesByDefault(game.Rules) {
		place = 0
	}
	return lobby{
		Opponents: slices.Insert(slices.Clone(s.opponents[game.Rules.Name]()), place, matched),
		Scenario:  ForPeople(s.Catalogue, game).Name, Newcomer: s.isNewcomer(game.Rules),
	}, nil
}

// Seating is who plays a new game.
type Seating struct {
	// Seats holds [Person], the ID of an opponent, or nothing for the default one.
	// That of an agent in [Config.Agents] is its spec.
	Seats [2]string `json:"seats"`
	// Seconds is the time of a timed opponent for its whole turn.
	Seconds float64 `json:"seconds"`
	// Tabletop has the game played on a real table, with its dice.
	Tabletop bool `json:"tabletop"`
}

// The default and the limit of [Seating.Seconds].
const (
	DefaultThinking = 3 * time.Second
	MaxThinking     = 2 * time.Minute
)

// A gameForm is the start page's form.
type gameForm struct {
	Scenario file   `json:"scenario"`
	Armies   []file `json:"armies"`
	Seating
}

func (s *Server) readGameForm(r *http.Request) (env.Game, Seating, error) {
	var c gameForm
	if err := decode(r, &c); err != nil {
		return env.Game{}, Seating{}, err
	}
	var armies []env.File
	for _, army := range c.Armies {
		armies = append(armies, env.File(army))
	}
	game, err := s.Catalogue.Load(env.File(c.Scenario), armies)
	return game, c.Seating, err
}

// previewScenario shows one draw of a scenario, before the player commits to it.
func (s *Server) previewScenario(r *http.Request) (any, error) {
	game, _, err := s.readGameForm(r)
	if err != nil {
		return nil, err
	}
	f := &frame{Game: title(game.Name), Rules: game.Rules.Name, Viewer: env.Nobody}
	f.draw(game.Scenario.Draw(env.Seed{}.Rand()).Start(), false)
	return map[string]any{"frame": f, "warnings": game.Scenario.Info().Warnings}, nil
}

func (s *Server) startGame(r *http.Request) (any, error) {
	game, seating, err := s.readGameForm(r)
	if err != nil {
		return nil, err
	}
	id, err := s.Start(game, seating)
	return map[string]string{"id": id}, err
}

// Start saves a new game, and returns the ID by which the page opens it, at /#/game/ID.
func (s *Server) Start(game env.Game, seating Seating) (string, error) {
	deal := s.deal()
	g, err := s.newGame(game, seating, deal)
	if err != nil {
		return "", err
	}
	g.Unbriefed = true
	g.Pool, err = game.Scenario.MarshalJSON()
	if err != nil {
		return "", err
	}
	if seating.Tabletop {
		g.unrate("it was played on a real table")
		return g.begin(env.NewTabletop(game, deal))
	}
	if s.Seed != nil {
		g.unrate("its dice came from a seed that was given")
	}
	return g.begin(env.NewReferee(game, deal, env.Options{Recording: true}))
}

// newGame returns a game that has its players, and as yet no referee.
func (s *Server) newGame(game env.Game, seating Seating, deal env.Deal) (*liveGame, error) {
	seating.Seconds = cmp.Or(seating.Seconds, DefaultThinking.Seconds())
	if seating.Seconds < 0 || seating.Seconds > MaxThinking.Seconds() {
		return nil, fmt.Errorf("the time for a turn must be above 0 and at most %v", MaxThinking)
	}
	matched := s.match(game.Rules, &seating.Seats)
	players, err := s.name(game.Rules, &seating)
	return &liveGame{server: s, id: newID(), rules: game.Rules, save: save{
		Format: saveFormat, Version: saveVersion, Game: game.Name, Seats: seating.Seats, Seconds: seating.Seconds,
		Agents: deal.Agents, Record: &env.Record{Players: players}, Matched: matched,
	}}, err
}

// begin saves a new game under its referee, and returns its ID.
func (g *liveGame) begin(referee *env.Referee) (string, error) {
	if err := g.seat(referee); err != nil {
		return "", err
	}
	if err := g.write(); err != nil {
		return "", failf(http.StatusInternalServerError, "saving the game: %w", err)
	}
	return g.id, nil
}

// name settles who sits where, and returns their names.
func (s *Server) name(rules *env.Rules, seating *Seating) (players [2]string, err error) {
	for seat, id := range seating.Seats {
		players[seat] = s.Player
		if id != Person {
			o, err := s.opponent(rules, id)
			if err != nil {
				return players, err
			}
			seating.Seats[seat], players[seat] = o.ID, o.Name
		}
	}
	if seating.Seats == [2]string{Person, Person} {
		players = [2]string{"Player 1", "Player 2"}
	}
	return players, nil
}

func (s *Server) deal() env.Deal {
	if s.Seed == nil {
		return env.RandomSeed().Deal(0)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started++
	return s.Seed.Deal(s.started - 1)
}
