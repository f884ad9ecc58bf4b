package league

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sandtable/sandtable/agents"
)

// rosterInterval is how often a run looks for new, retired and changed entrants. Tests shorten it.
var rosterInterval = time.Second

// A roster follows who can play in a pool while a run goes on.
type roster struct {
	pool *Pool
	// only, if set, holds the names to keep to.
	only   []string
	notify func(string)

	members []*member
	// due is when the next look is worth its cost, and zero before the first.
	due time.Time
	// hashing is what this look has spent on the files of bots that it knew.
	hashing time.Duration
}

// A member is an entry as it was last seen.
type member struct {
	entry Entry
	// contestant is nil if the spec could not be made ready.
	*contestant
	// fault is why it cannot play.
	fault error
	// founder is set if it was there at the first look.
	founder bool
	// watched is set for a bot, which reads its files again whenever it is restarted.
	watched bool
	// probed is set once those files have been looked at after its first game.
	probed bool
	// restless is set if they had changed at the latest probe, of it or of its former version.
	restless bool
}

// poll brings the roster up to date if that is due.
func (r *roster) poll() error {
	for _, m := range r.members {
		if m.watched && !m.probed && m.finished.Load() {
			r.probe(m)
		}
	}
	if time.Now().Before(r.due) {
		return nil
	}
	return r.refresh()
}

// probe looks at a bot's files after its first game. One that writes to a file in its
// command, such as a log, must not become a new entrant every second. But the first
// such change may be its author's, so the watch stops only if the next version does it too.
func (r *roster) probe(m *member) {
	m.probed = true
	switch player, err := r.load(m.entry); {
	case err != nil || player.Identity == m.player.Identity:
		m.restless = false
	case !m.restless:
		m.restless, r.due = true, time.Now()
	default:
		m.watched = false
		r.notify(m.entry.Name + " seems to write to a file that its command names, so this run no longer looks for changes to it")
	}
}

func (r *roster) load(entry Entry) (*agents.Player, error) {
	return agents.New(entry.Spec, r.pool.game.Rules, r.options(entry))
}

func (r *roster) options(entry Entry) agents.Options {
	return agents.Options{Clock: r.pool.clock, Dir: entry.Dir}
}

// refresh reads the entries again. At the first look, a faulty one is an error.
// Later it is set aside, so that a slip does not stop a ladder that has been left to run.
func (r *roster) refresh() error {
	var entries []Entry
	err := r.pool.store.read(func(tx *sql.Tx) (err error) {
		entries, err = r.pool.entries(tx)
		return err
	})
	if err != nil {
		return err
	}
	var members []*member
	for _, entry := range entries {
		if r.only != nil && !slices.Contains(r.only, entry.Name) {
			continue
		}
		m, err := r.review(entry)
		if err != nil {
			return err
		}
		members = append(members, m)
	}
	// Hashing large bots must not take a noticeable share of the run.
	r.members, r.due = members, time.Now().Add(min(max(rosterInterval, 20*r.hashing), time.Minute))
	r.hashing = 0
	return nil
}

// review returns an entry's member: the one it had, unless something has changed.
func (r *roster) review(entry Entry) (*member, error) {
	old := &member{}
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.entry == entry }); i >= 0 {
		old = r.members[i]
	}
	if old.contestant != nil && (!old.watched || old.fault == nil && old.started.Load() && !old.probed) {
		return old, nil
	}
	first, start := r.due.IsZero(), time.Now()
	player, err := r.load(entry)
	switch {
	case err != nil && first:
		return nil, cannotPlay(entry.Name, err)
	case err != nil:
		m := &member{entry: entry, fault: old.fault}
		r.setAside(m, err)
		return m, nil
	case old.contestant != nil && old.player.Identity == player.Identity:
		r.hashing += time.Since(start)
		return old, nil
	}
	var e entrant
	err = r.pool.store.write(func(tx *sql.Tx) (err error) {
		if first || old.fault != nil {
			if err := r.pool.forget(tx, entry.Name, player.Identity); err != nil {
				return err
			}
		}
		e, err = r.pool.enrol(tx, entry.Name, player.Identity, entry.Spec)
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case e.label != e.name:
		r.notify(fmt.Sprintf("%s plays as %s, as it has changed since it first entered", e.name, e.label))
	case !first:
		r.notify(e.name + " joins")
	}
	c := &contestant{name: e.label, player: player, entrant: e.id, options: r.options(entry)}
	return &member{entry: entry, contestant: c, founder: first, watched: player.Clocked, restless: old.restless}, nil
}

// cannotPlay does not wrap its cause: a stored spec that is wrong is no fault of the call.
func cannotPlay(name string, cause error) error {
	return fmt.Errorf("the entrant %q cannot play, so mend it or retire it: %s", name, cause.Error())
}

func (r *roster) setAside(m *member, cause error) {
	if m.fault == nil {
		r.notify(fmt.Sprintf("%s is set aside until it changes: %v", m.entry.Name, cause))
	}
	m.fault = cannotPlay(m.entry.Name, cause)
}

// member returns the member of a contestant, or nil if it has left.
func (r *roster) member(c *contestant) *member {
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.contestant == c }); i >= 0 {
		return r.members[i]
	}
	return nil
}

// ready returns those that can play, the oldest entry first.
func (r *roster) ready() []*contestant {
	var ready []*contestant
	for _, m := range r.members {
		if m.fault == nil {
			ready = append(ready, m.contestant)
		}
	}
	return ready
}

// faults returns why members are set aside.
func (r *roster) faults() error {
	var faults []error
	for _, m := range r.members {
		faults = append(faults, m.fault)
	}
	return errors.Join(faults...)
}
