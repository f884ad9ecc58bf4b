package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/sandtable/sandtable/agents/coach"
)

// A review is the coach's, with its costliest decisions told and drawn.
type review struct {
	*coach.Review
	Mistakes []mistake `json:"mistakes"`
}

// A mistake is a costly decision, as it was played and as it could have been.
type mistake struct {
	Entry  int    `json:"entry"`
	Played advice `json:"played"`
	Better advice `json:"better"`
}

// review sends server-sent events: the share that is done, again and again, and then
// the review or the reason why there is none. The work stops if the page leaves.
func (s *Server) review(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // Or nginx would hold the events back.
	send := func(kind string, value any) {
		text, _ := json.Marshal(value) // It is plain data.
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, text)
		_ = http.NewResponseController(w).Flush() // The browser has gone.
	}
	told := -1
	found, err := s.reviewOf(r.Context(), r.PathValue("id"), func(share float64) {
		if percent := int(100 * share); percent > told {
			told = percent
			send("progress", share)
		}
	})
	if err != nil {
		send("refusal", err.Error())
		return
	}
	send("review", found)
}

// reviewOf reviews a record that may be shown, and so never a game that is still going on.
func (s *Server) reviewOf(ctx context.Context, id string, progress func(share float64)) (*review, error) {
	shown, err := s.replay(id)
	if err != nil {
		return nil, err
	}
	if found := shown.review.Load(); found != nil {
		return found, nil
	}
	judge, err := s.coaches[shown.record.Rules]()
	if err != nil {
		return nil, err
	}
	if err := s.reviews.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.reviews.Release(1)
	found := &review{Mistakes: []mistake{}}
	if found.Review, err = judge.Review(ctx, shown.record, coach.ReviewOptions{Progress: progress}); err != nil {
		return nil, err
	}
	shown.mu.Lock()
	defer shown.mu.Unlock()
	for _, step := range found.Costliest {
		shown.reach(step.Entry)
		view := shown.timeline.view(step.Entry, step.Seat)
		played := coach.Option{Action: step.Action, Chance: step.Better.Chance - step.Cost}
		found.Mistakes = append(found.Mistakes, mistake{step.Entry, advise(view, played), advise(view, *step.Better)})
	}
	shown.review.Store(found)
	return found, nil
}
