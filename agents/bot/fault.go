package bot

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
	"github.com/sandtable/sandtable/env"
)

// The kinds of [env.Forfeit].
const (
	crash     = "crash"
	timeout   = "timeout"
	malformed = "malformed"
	illegal   = "illegal"
)

// ForfeitKinds lists every kind of [env.Forfeit] of a bot's.
func ForfeitKinds() []string {
	return []string{crash, timeout, malformed, illegal, sandbox.Memory, sandbox.Processes, sandbox.Disk}
}

// What a bot's author can do about each fault.
const (
	adviceAction   = `Reply with a text from "menu", or ask first with {"id":N,"try":TEXT} whether another is legal.`
	adviceActReply = `Answer "act" with {"id":N,"action":TEXT} or with {"id":N,"try":TEXT}.`
	adviceBuild    = `Mend "build" in bot.yaml. It runs in the bot's folder, with the system's tools and no network.`
	adviceCrash    = "Keep reading requests until the input closes. " +
		"If the bot failed, its standard error may say where."
	adviceExit  = "Exit when reading standard input gives the end of the file."
	adviceWant  = `Leave "want" out, or list in it only "observation" and "position".`
	adviceFlush = "Flush standard output after each reply (in Python, print(..., flush=True)), " +
		"and read one line at a time."
	adviceID   = `Answer each request exactly once, and copy its "id" into the reply.`
	adviceLine = "Write each reply as one JSON object on one line, " +
		"and all else, such as debugging, to standard error."
	adviceNewline = "End each reply with a newline."
	adviceTime    = `Answer every request, flush standard output after each reply, ` +
		`and use less CPU time than "clock_ms".`
	adviceTypes = `Make "id" a number; "name", "action" and "try" strings; and "want" an array of strings.`
)

var adviceLimits = map[string]string{
	sandbox.Memory:    "Use less memory. That of all its processes counts, and so do its files in /tmp.",
	sandbox.Processes: "Start fewer processes and threads, and wait for the processes that have ended.",
	sandbox.Disk:      "Write less to /tmp.",
}

// A violation is a breach of the protocol, with its cure. As an error it loses no game.
type violation struct{ detail, advice string }

func (f *violation) Error() string { return f.detail }

// A fault is a forfeit with advice for the bot's author.
type fault struct {
	*env.Forfeit
	advice string
}

func (f *fault) Unwrap() error { return f.Forfeit }

// forfeit kills the bot, so that its standard error is complete, and describes its latest exchange.
func (c *connection) forfeit(kind, detail, advice string) error {
	return &fault{advice: advice, Forfeit: &env.Forfeit{
		Kind: kind, Detail: excerpt(detail), Stderr: c.process.Stop(),
		Request: excerpt(c.request.String()), Reply: excerpt(string(c.reply)),
	}}
}

// atStartUp returns a fault in the reply to hello as an error that is no forfeit, and passes other errors on.
func atStartUp(err error) error {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return err
	}
	text := f.Detail + "; check-bot gives advice"
	if f.Reply != "" {
		text += fmt.Sprintf("\nIt wrote: %.200q", f.Reply)
	}
	if f.Stderr != "" {
		text += "\nIts standard error ends:\n" + strings.Map(harmless, strings.TrimSpace(f.Stderr))
	}
	return &StartError{"the bot did not answer hello: " + text}
}

// harmless keeps a bot's lines from steering the terminal that shows them.
func harmless(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return ' '
	}
	return r
}

// excerpt shortens a long line to its two ends, which keeps a record small.
func excerpt(line string) string {
	const end = 1 << 10
	line = strings.TrimSpace(line)
	if len(line) > 2*end {
		line = fmt.Sprintf("%s[... %d bytes ...]%s", line[:end], len(line)-2*end, line[len(line)-end:])
	}
	return strings.ToValidUTF8(line, "?")
}
