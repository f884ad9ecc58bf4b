package host

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

// shownSubmissions is how many of their uploads an author sees.
const shownSubmissions = 20

// An Account is what a host tells an author of their own.
type Account struct {
	store.Author
	// Game is the name of the rules that the contest plays.
	Game      string `json:"game"`
	Connected bool   `json:"connected"`
	// Limit is the most bytes in an upload.
	Limit int `json:"limit"`
	// Submissions has the newest first.
	Submissions []store.Submission `json:"submissions"`
}

func (h *host) account(_ http.ResponseWriter, _ *http.Request, author store.Author) (any, error) {
	submissions, err := h.pool.Submissions(author.Name, shownSubmissions)
	return Account{
		Author: author, Game: h.pool.Game().Rules.Name, Connected: h.connections.programs()[author.Name] != nil,
		Limit: bot.MaxArchive, Submissions: submissions,
	}, err
}

func (h *host) logs(_ http.ResponseWriter, _ *http.Request, author store.Author) (any, error) {
	return h.pool.Store().Logs(author.Name)
}

// admit says why an author cannot enter a bot now.
func (h *host) admit(author store.Author) error {
	field, err := h.pool.Field()
	switch {
	case err != nil:
		return err
	case !h.Site.Open:
		return refuse(http.StatusForbidden, "the contest is closed")
	case author.Barred:
		return refuse(http.StatusForbidden, "the keeper has taken your bot off the ladder")
	case len(field.Entrants) >= maxEntrants:
		return refuse(http.StatusForbidden, "the pool is full, so its keeper must start a new season")
	}
	return nil
}

// submit answers only once the upload is on the disk.
func (h *host) submit(w http.ResponseWriter, r *http.Request, author store.Author) (any, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "a bot may have at most %d MiB as a zip", bot.MaxArchive>>20)
	if r.ContentLength > bot.MaxArchive {
		return nil, tooLarge
	}
	if err := h.admit(author); err != nil {
		return nil, err
	}
	release := h.uploads.take(author.Name)
	if release == nil {
		return nil, errBusy
	}
	defer release()
	if !h.rates.allow(uploadRate, author.Name) {
		return nil, refuse(http.StatusTooManyRequests, "too many uploads: try again later")
	}
	control, deadline := http.NewResponseController(w), time.Now().Add(uploadTime)
	if err := errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline.Add(requestTime))); err != nil {
		return nil, err
	}
	zip, err := io.ReadAll(http.MaxBytesReader(w, r.Body, bot.MaxArchive))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, refuse(http.StatusRequestTimeout, "the upload broke off, or took over %v", uploadTime)
	}
	archive, err := bot.ReadZip(zip)
	if err != nil {
		return nil, refuse(http.StatusUnprocessableEntity, "the bot is refused: %v", err)
	}
	submission, err := h.pool.Submit(author.Name, fmt.Sprintf("%.64s", r.URL.Query().Get("request")), archive)
	select {
	case h.submitted <- struct{}{}:
	default:
	}
	return submission, err
}
