package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/cmd/internal/picture"
	"github.com/sandtable/sandtable/env"
)

// A position is what one seat knows, in an episode, a sampled state or a bot's game.
type position struct {
	game   env.Game
	format format
	// view has the other seat's secrets erased.
	view   env.State
	viewer env.Seat
	// result is nil while the game goes on, and the viewer is then to decide.
	result *env.Result
}

var errOver = errors.New("the game is over")

func (s *server) answerPosition(p position, r *request) (reply, error) {
	switch r.Op {
	case "menu":
		return reply{value: p.menu()}, nil
	case "view":
		return reply{value: p.view.View()}, nil
	case "text":
		text, err := p.text()
		return reply{value: text}, err
	case "picture":
		return p.picture()
	case "observe":
		var now timestep
		now.begin(p.viewer)
		if p.result == nil {
			p.format.observe(p.view, &now)
		}
		return p.format.layOut(&now), nil
	}
	if p.result != nil {
		return reply{}, errOver
	}
	switch r.Op {
	case "preview":
		return reply{value: env.Try(p.view, r.Text)}, nil
	case "key":
		return reply{value: p.view.Hash()}, nil
	case "sample":
		w := new(sampledState)
		w.sample(p, seedOf(r.Seed))
		return s.keep(w), nil
	case "sample many":
		return s.sampleBatch(r.Count, r.Seed, func(int) position { return p }), nil
	case "order":
		a, err := p.format.action(p.view, r.Action.order)
		return reply{value: a.Text}, err
	case "evaluate":
		if err := s.loadModel(r.Text, p.game.Rules); err != nil {
			return reply{}, err
		}
		logits, value := s.network.Evaluate(p.view)
		return reply{value, [][]byte{bytesOf(logits)}}, nil
	}
	return reply{}, fmt.Errorf("there is no operation %q", r.Op)
}

func (p position) menu() []string {
	menu := []string{}
	if p.result == nil {
		for entry := range p.view.Menu() {
			menu = append(menu, p.view.Text(entry))
		}
	}
	return menu
}

// text gives the view, and then the menu or the result.
func (p position) text() (string, error) {
	view, err := picture.Text(p.view.View())
	var text strings.Builder
	text.WriteString(view)
	if p.result != nil {
		fmt.Fprintf(&text, "\nThe game is over: %g to %g (%s).\n",
			p.result.Scores[0], p.result.Scores[1], p.result.Reason)
	} else {
		fmt.Fprintf(&text, "\nSeat %d decides:\n", p.viewer)
	}
	for entry, action := range p.menu() {
		fmt.Fprintf(&text, "%3d  %s\n", entry, action)
	}
	return text.String(), err
}

// picture replies with the height and width, and the pixels in RGBA.
func (p position) picture() (reply, error) {
	image, err := picture.Draw(p.view, p.viewer, p.text)
	if err != nil {
		return reply{}, err
	}
	return reply{[]int{image.Rect.Dy(), image.Rect.Dx()}, [][]byte{image.Pix}}, nil
}
