package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// here is the name under which the coordinator's own threads are counted.
	here = "(here)"
	// rateWindow is how far back a rate looks.
	rateWindow = 20 * time.Second
	// shown is how many workers a line of progress names.
	shown = 4
)

// Status is what a coordinator has had played.
type Status struct {
	// Workers holds all that have played, the fastest first.
	Workers []Share `json:"workers"`
	// Dropped counts the games that came too late: after another had played
	// them, or after their batch was abandoned.
	Dropped int `json:"dropped_games"`
	// SetAside counts the games of jobs that always failed.
	SetAside int `json:"set_aside_games"`
}

// A Share is one worker's part.
type Share struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Bytes is the size of its results on the wire.
	Bytes int `json:"bytes"`
	// Rate is its games a second of late, and 0 once it has fallen silent.
	Rate float64 `json:"rate"`
}

// String gives the workers that are playing and their rates, on one line.
func (s Status) String() string {
	var rates []string
	var total float64
	for _, w := range s.Workers {
		total += w.Rate
		if w.Rate > 0 {
			rates = append(rates, fmt.Sprintf("%s %.1f", w.Name, w.Rate))
		}
	}
	if len(rates) > shown {
		rates = append(rates[:shown], fmt.Sprintf("%d more", len(rates)-shown))
	}
	text := "no games are coming in"
	if len(rates) > 0 {
		text = fmt.Sprintf("%.1f games/s: %s", total, strings.Join(rates, ", "))
	}
	return text + s.losses()
}

// Summary gives each worker's games in all, on one line.
func (s Status) Summary() string {
	var parts []string
	for _, w := range s.Workers {
		part := fmt.Sprintf("%s %d", w.Name, w.Games)
		if w.Bytes > 0 {
			part += fmt.Sprintf(" (%.1f kB each)", float64(w.Bytes)/1000/float64(w.Games))
		}
		parts = append(parts, part)
	}
	return "games by worker: " + cmp.Or(strings.Join(parts, ", "), "none") + s.losses()
}

func (s Status) losses() (text string) {
	if s.Dropped > 0 {
		text += fmt.Sprintf("; %d dropped as too late", s.Dropped)
	}
	if s.SetAside > 0 {
		text += fmt.Sprintf("; %d set aside", s.SetAside)
	}
	return text
}

// A tally counts the results that have come in.
type tally struct {
	workers           map[string]*workerTally
	dropped, setAside int
}

// A workerTally is a worker's share, with its latest jobs.
type workerTally struct {
	Share
	recent []interval
}

type interval struct {
	start, end time.Time
	games      int
}

func (t *tally) add(now time.Time, worker string, games, bytes int, took time.Duration) {
	if t.workers == nil {
		t.workers = map[string]*workerTally{}
	}
	r := t.workers[worker]
	if r == nil {
		r = &workerTally{Share: Share{Name: worker}}
		t.workers[worker] = r
	}
	r.Games, r.Bytes = r.Games+games, r.Bytes+bytes
	for len(r.recent) > 0 && now.Sub(r.recent[0].end) > rateWindow {
		r.recent = r.recent[1:]
	}
	r.recent = append(r.recent, interval{now.Add(-took), now, games})
}

func (t *tally) status(now time.Time) Status {
	s := Status{Workers: []Share{}, Dropped: t.dropped, SetAside: t.setAside}
	for _, r := range t.workers {
		share := r.Share
		// A worker with long games is not silent just because it is playing one.
		last := r.recent[len(r.recent)-1]
		if now.Sub(last.end) < rateWindow/2+2*last.end.Sub(last.start) {
			for _, interval := range r.recent {
				share.Rate += float64(interval.games)
			}
			share.Rate /= max(now.Sub(r.recent[0].start), time.Millisecond).Seconds()
		}
		s.Workers = append(s.Workers, share)
	}
	slices.SortFunc(s.Workers, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Rate, a.Rate), cmp.Compare(a.Name, b.Name))
	})
	return s
}
