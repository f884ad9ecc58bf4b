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
	found := new(review)
	if found.Review, err = judge.Review(ctx, shown.record, coach.ReviewOptions{Progress: progress}); err != nil {
		return nil, err
	}
	shown.mu.Lock()
	defer shown.mu.Unlock()
	found.Mistakes = shown.mistakes(found.Review)
	if err := s.keepMistakes(shown, found.Mistakes); err != nil {
		s.Log.Warn().Err(err).Msg("a review's puzzles could not be kept")
	}
	shown.review.Store(found)
	return found, nil
}
