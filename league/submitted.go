package league

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/store"
)

const (
	// checkGames is how many games in a row a new version plays in its check.
	checkGames = 2
	// maxCheckTime keeps one upload from holding up the rest.
	maxCheckTime = 30 * time.Minute
)

// loadSubmitted returns the player of an entry that names a submitted bot. That is the version in its
// folder or, if that cannot be read or fails its check, its last good one.
func (r *roster) loadSubmitted(ctx context.Context, entry store.Entry) (*agents.Player, error) {
	db := r.pool.Store()
	hash, uploaded := entry.KeptHash()
	if !uploaded {
		var err error
		if hash, err = db.Copy(entry); err != nil {
			return nil, err
		}
		fresh, err := r.acceptVersion(ctx, entry, hash)
		switch {
		case err == nil:
			hash = fresh
			delete(r.warned, entry)
		case hash == "" || ctx.Err() != nil:
			return nil, err
		case r.warned[entry] != err.Error():
			r.warned[entry] = err.Error()
			r.log.Warn().Err(err).Str("entrant", entry.Name).Msg("an entrant's last good version plays on")
		}
	}
	program, err := keptProgram(db, hash)
	if err != nil {
		return nil, err
	}
	return agents.BotPlayer(entry.Spec, program, r.pool.Clock()), nil
}

func keptProgram(db *store.Store, hash string) (*bot.Program, error) {
	return bot.Submitted(hash, 0, func() (*bot.Archive, error) { return db.Bot(hash) })
}

// acceptVersion stores the bot that an entry's folder now holds, and returns its hash. One that would
// take the place of another must pass its check.
func (r *roster) acceptVersion(ctx context.Context, entry store.Entry, former string) (string, error) {
	program, archive, err := agents.FindBot(entry.Spec, agents.Options{Dir: entry.Dir})
	switch {
	case err != nil:
		return "", err
	case archive.Hash == former:
		return former, nil
	case former != "" && r.rejected[archive.Hash] == nil:
		findings, err := checkProgram(ctx, r.pool, program)
		if err != nil {
			return "", err
		}
		if bot.Failures(findings) > 0 {
			r.rejected[archive.Hash] = fmt.Errorf("its new version failed its check:\n%s", bot.Report(findings))
		}
	}
	if err := r.rejected[archive.Hash]; err != nil {
		return "", err
	}
	return archive.Hash, r.pool.Store().KeepCopy(entry, archive)
}

// checkProgram checks a bot at the pool's game and clock.
func checkProgram(ctx context.Context, pool *store.Pool, program *bot.Program) ([]bot.Finding, error) {
	ctx, cancel := context.WithTimeout(ctx, maxCheckTime)
	defer cancel()
	return bot.Check(ctx, program, pool.Game(), checkGames, env.RandomSeed(), pool.Clock())
}

// CheckSubmission checks an upload, and stores and logs the result. If ctx ends first, it goes on waiting.
func CheckSubmission(ctx context.Context, pool *store.Pool, s store.Submission, log zerolog.Logger) error {
	program, err := keptProgram(pool.Store(), s.Hash)
	if err != nil {
		return err
	}
	findings, err := checkProgram(ctx, pool, program)
	passed, report := err == nil && bot.Failures(findings) == 0, bot.Report(findings)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		report = fmt.Sprintf("Its check took over %v.", maxCheckTime)
	case err != nil:
		// The error may name the keeper's files.
		report = "The host could not run the check, and its keeper's log says why. Submit it again later."
	}
	log.Info().Err(err).Str("author", s.Author).Str("version", s.Hash[:12]).Bool("passed", passed).
		Msg("an upload is checked")
	return pool.Judge(s, passed, report)
}
