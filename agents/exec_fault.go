package agents

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sandtable/sandtable/env"
)

// The kinds of [env.Forfeit].
const (
	crash     = "crash"
	timeout   = "timeout"
	malformed = "malformed"
	illegal   = "illegal"
)

// What a bot's author can do about each fault.
const (
	mendAction   = `Reply with a text from "menu", or ask first with {"id":N,"try":TEXT} whether another is legal.`
	mendActReply = `Answer "act" with {"id":N,"action":TEXT} or with {"id":N,"try":TEXT}.`
	mendCrash    = "Keep reading requests until the input closes. If the bot failed, its standard error may say where."
	mendID       = `Answer each request exactly once, and copy its "id" into the reply.`
	mendLine     = "Write each reply as one JSON object on one line, and all else, such as debugging, to standard error."
	mendNewline  = "End each reply with a newline."
	mendTime     = `Answer every request, flush standard output after each reply, and think for less than "clock_ms".`
	mendTypes    = `Make "id" a number; "name", "action" and "try" strings; and "want" an array of strings.`
)

// A botFlaw is a breach of the protocol, with its cure. As an error it loses no game.
type botFlaw struct{ detail, mend string }

func (f *botFlaw) Error() string { return f.detail }

// A botFault is a forfeit with advice for the bot's author.
type botFault struct {
	*env.Forfeit
	mend string
}

func (f *botFault) Unwrap() error { return f.Forfeit }

// fault kills the bot, so that its standard error is complete, and describes its latest exchange.
func (b *bot) fault(kind, detail, mend string) error {
	return &botFault{mend: mend, Forfeit: &env.Forfeit{
		Kind: kind, Detail: excerpt(detail), Stderr: b.process.Stop(),
		Request: excerpt(b.request.String()), Reply: excerpt(string(b.reply)),
	}}
}

// atStartUp returns a fault in the reply to hello as an error that is no forfeit.
func (f *botFault) atStartUp() error {
	text := f.Detail + "; check-bot gives advice"
	if f.Reply != "" {
		text += fmt.Sprintf("\nIt wrote: %.200q", f.Reply)
	}
	if f.Stderr != "" {
		text += "\nIts standard error ends:\n" + strings.Map(harmless, strings.TrimSpace(f.Stderr))
	}
	return fmt.Errorf("the bot did not answer hello: %s", text)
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
	if line = strings.TrimSpace(line); len(line) > 2*end {
		line = fmt.Sprintf("%s[... %d bytes ...]%s", line[:end], len(line)-2*end, line[len(line)-end:])
	}
	return strings.ToValidUTF8(line, "?")
}
