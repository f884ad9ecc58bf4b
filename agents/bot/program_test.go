package bot

import (
	"slices"
	"testing"

	"github.com/kballard/go-shellquote"
)

func TestWindowsPathsKeepTheirBackslashes(t *testing.T) {
	for command, want := range map[string][]string{
		`.\bot.exe nets\new.onnx`:             {`.\bot.exe`, `nets\new.onnx`},
		`"C:\Zoë's Bots\a.exe" \\host\share\`: {`C:\Zoë's Bots\a.exe`, `\\host\share\`},
		`py '.\my bots\' "say \"a\b\""`:       {`py`, `.\my bots\`, `say "a\b"`},
		`py bots/a.py`:                        {`py`, `bots/a.py`},
	} {
		if got, err := shellquote.Split(keepBackslashes(command)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s is split into %q, with %v", command, got, err)
		}
	}
}
